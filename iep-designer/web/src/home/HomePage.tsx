import { FolderOpen, Plus } from 'lucide-react';
import { useState } from 'react';
import { assemblies, projects } from '../api/calls';
import type { ProjectSummary } from '../api/types';
import { TopBar } from '../app/TopBar';
import { emptyAssembly } from '../edits/graphs';
import { freeName, sameName } from '../model/names';
import { projectLink } from '../state/route';
import { hasStoredDraft } from '../state/storedDrafts';
import { complain } from '../state/toasts';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Failure';
import { FileButton } from '../ui/FileButton';
import { NameDialog } from '../ui/NameDialog';
import { Empty, Notice } from '../ui/Notice';
import { Prose } from '../ui/Prose';
import { useLoad, useTask } from '../ui/useTask';
import { DeployedList } from './DeployedList';
import { importFile } from './importFile';

/** A project that is about to be made, once it has a name. */
interface Beginning {
  title: string;
  name: string;
  from: (name: string) => Parameters<typeof projects.create>[1];
  warnings?: string[];
}

export function HomePage() {
  const { value: list, error } = useLoad(null, projects.list);
  const [beginning, setBeginning] = useState<Beginning | null>(null);
  const importing = useTask();
  const taken = list?.projects.map(({ name }) => name) ?? [];

  const open = (file: File) =>
    importing.run(async () => {
      const { name, files, warnings } = await importFile(file);
      setBeginning({ title: `Open ${file.name}`, name, warnings, from: () => ({ files }) });
    });
  const copy = (name: string) =>
    void assemblies
      .files(name)
      .then((files) => setBeginning({ title: `Edit a copy of ${name}`, name, from: () => ({ files }) }), complain);
  async function create({ from }: Beginning, name: string) {
    location.hash = projectLink((await projects.create(name, from(name))).name);
  }

  return (
    <>
      <TopBar />
      <main className="home">
        <section>
          <header>
            <h1>Projects</h1>
            <FileButton icon={FolderOpen} accept=".iep,.xml,.zip" busy={importing.busy} onFile={open}>
              Open an .iep, a graph or a zip
            </FileButton>
            <Button
              icon={Plus}
              look="primary"
              onClick={() =>
                setBeginning({ title: 'New project', name: '', from: (name) => ({ files: emptyAssembly(name) }) })
              }
            >
              New project
            </Button>
          </header>
          <Failure error={error ?? importing.error} />
          {list?.projects.length === 0 && <Empty>No projects yet. Make a new one, or start from a sample.</Empty>}
          <ul className="cards">
            {list?.projects.map((project) => (
              <ProjectCard key={project.name} project={project} />
            ))}
          </ul>
        </section>
        {list && list.samples.length > 0 && (
          <section>
            <h2>Start from a sample</h2>
            <ul className="cards">
              {list.samples.map(({ name, description }) => (
                <li key={name}>
                  <button
                    type="button"
                    className="tile"
                    onClick={() => setBeginning({ title: `Start from ${name}`, name, from: () => ({ sample: name }) })}
                  >
                    <strong>{name}</strong>
                    <span className="help">
                      <Prose text={description} />
                    </span>
                  </button>
                </li>
              ))}
            </ul>
          </section>
        )}
        <DeployedList projects={list?.projects ?? []} onCopy={copy} />
      </main>
      {beginning && (
        <NameDialog
          title={beginning.title}
          action="Create"
          suggestion={
            taken.some((name) => sameName(name, beginning.name))
              ? freeName(`${beginning.name}-`, taken)
              : beginning.name
          }
          onName={(name) => create(beginning, name)}
          onClose={() => setBeginning(null)}
        >
          {beginning.warnings?.map((warning, index) => (
            <Notice key={index} tone="warn">
              {warning}
            </Notice>
          ))}
        </NameDialog>
      )}
    </>
  );
}

const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

function ProjectCard({ project }: { project: ProjectSummary }) {
  return (
    <li>
      <a className="tile" href={projectLink(project.name)}>
        <strong>
          {project.name}
          {hasStoredDraft(project) && <span className="badge warn">Unsaved draft</span>}
        </strong>
        <span className="help wraps">{project.folder}</span>
        <span className="help">Saved {DATE.format(new Date(project.modified))}</span>
      </a>
    </li>
  );
}
