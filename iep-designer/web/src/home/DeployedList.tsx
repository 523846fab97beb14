import type { ProjectSummary } from '../api/types';
import { AssemblyMenu } from '../deploy/AssemblyMenu';
import { sameName } from '../model/names';
import { projectLink } from '../state/route';
import { troubleOf, useStatus } from '../state/status';
import { Button } from '../ui/Button';
import { counted, sentence } from '../ui/format';
import { Empty, Notice } from '../ui/Notice';

/** @param onCopy makes a project of an assembly that has none */
export function DeployedList({ projects, onCopy }: { projects: ProjectSummary[]; onCopy: (name: string) => void }) {
  const status = useStatus((state) => state.status);
  if (!status) return null;
  return (
    <section>
      <h2>Deployed on this server</h2>
      {status.failures.map(({ source, reason }) => (
        <Notice key={source} tone="bad">
          {`${source}: ${reason}`}
        </Notice>
      ))}
      {status.assemblies.length === 0 && <Empty>Nothing is deployed.</Empty>}
      <ul className="deployed" aria-label="Deployed assemblies">
        {status.assemblies.map((assembly) => {
          const { name, graphs, routes } = assembly;
          const project = projects.find((one) => sameName(one.assembly ?? '', name));
          const events = graphs.reduce((sum, graph) => sum + graph.events, 0);
          const facts = [counted(graphs.length, 'graph'), counted(routes.length, 'route'), counted(events, 'event')];
          return (
            <li key={name}>
              <strong>{name}</strong>
              <span className="help spacer">{sentence(troubleOf(assembly) ?? facts.join(' · '))}</span>
              <AssemblyMenu assembly={assembly} />
              {project ? (
                <a className="button plain" href={projectLink(project.name)}>
                  Open
                </a>
              ) : (
                <Button onClick={() => onCopy(name)}>Edit a copy</Button>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
