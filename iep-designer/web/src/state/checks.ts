// Has the engine check the draft at each pause: first the graph on the canvas, then the whole assembly.
import { create } from 'zustand';
import { drafts } from '../api/calls';
import { messageOf } from '../api/client';
import type { Column } from '../api/types';
import { operatorId } from '../model/diagram';
import { locate, type Finding } from '../model/findings';
import { graphEntries, graphText } from '../model/sheet';
import { useEditor, type Editor } from './editor';

interface Checks {
  /** The file of the graph that `own` and `columns` are about. */
  file: string;
  own: Finding[];
  /** Those of the assembly and its other files. */
  others: Finding[];
  /** Each operator's output, by its box. */
  columns: ReadonlyMap<string, Column[]>;
  /** Whether the findings are those of the draft as it is now. */
  current: boolean;
  failure: string | null;
}

const NONE: Checks = { file: '', own: [], others: [], columns: new Map(), current: false, failure: null };
const PAUSE_MS = { graph: 200, assembly: 400, retry: 3000 };

export const useChecks = create<Checks>(() => NONE);

export function findingsOf({ own, others }: Checks, box: string): Finding[] {
  const routes = others.filter((finding) => finding.boxes.some((id) => !id.startsWith(operatorId(''))));
  return [...own, ...routes].filter((finding) => finding.boxes.includes(box));
}

/** Until the result is called. Only one check is out at a time, however fast the user types. */
export function keepChecking(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let last: Promise<void> = Promise.resolve();
  let round = 0;

  function schedule(check: (state: Editor) => Promise<Partial<Checks>>, pause: number) {
    const mine = ++round;
    clearTimeout(timer);
    timer = setTimeout(() => {
      last = last.then(async () => {
        if (mine !== round) return;
        const found = await check(useEditor.getState()).catch((error: unknown) => ({ failure: messageOf(error) }));
        if (mine !== round) return;
        useChecks.setState({ failure: null, ...found });
        if (found.failure) schedule(checkGraph, PAUSE_MS.retry);
        else if (check === checkGraph) schedule(checkAssembly, PAUSE_MS.assembly);
      });
    }, pause);
  }

  useChecks.setState(NONE);
  schedule(checkGraph, 0);
  const stop = useEditor.subscribe((state, before) => {
    if (state.files === before.files && state.graph === before.graph) return;
    useChecks.setState(state.graph === before.graph ? { current: false } : NONE);
    schedule(checkGraph, PAUSE_MS.graph);
  });
  return () => {
    stop();
    round++;
  };
}

async function checkGraph({ files, graph }: Editor): Promise<Partial<Checks>> {
  const entry = graphEntries(files)[graph];
  if (!entry || !(entry.file in files)) return { file: '', own: [], columns: new Map() };
  const checked = graphText(files, entry);
  const { columns, problems } = await drafts.checkGraph(checked);
  return {
    file: entry.file,
    own: problems.map((problem) => locate(problem, checked.text)),
    columns: new Map(Object.entries(columns).map(([name, list]) => [operatorId(name), list])),
  };
}

async function checkAssembly({ files }: Editor): Promise<Partial<Checks>> {
  const { problems } = await drafts.check(files);
  const others = problems.filter((problem) => problem.location.file !== useChecks.getState().file);
  return { others: others.map((problem) => locate(problem, files[problem.location.file] ?? '')), current: true };
}
