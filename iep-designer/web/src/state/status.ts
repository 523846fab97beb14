// What the server runs.
import { create } from 'zustand';
import { server } from '../api/calls';
import type { AssemblyStatus, ServerStatus } from '../api/types';
import { sameName } from '../model/names';
import { assemblyName } from '../model/sheet';
import { useEditor } from './editor';
import { poll } from './polling';

interface Status {
  status: ServerStatus | null;
  reachable: boolean;
  /** How many this page has made. */
  deployments: number;
}

export const useStatus = create<Status>(() => ({ status: null, reachable: true, deployments: 0 }));

export async function readStatus(): Promise<void> {
  try {
    useStatus.setState({ status: await server.status(), reachable: true });
  } catch {
    useStatus.setState({ reachable: false });
  }
}

export async function noteDeployment(): Promise<void> {
  await readStatus();
  useStatus.setState(({ deployments }) => ({ deployments: deployments + 1 }));
}

export function keepReadingStatus(): () => void {
  return poll(1000, readStatus);
}

/** The deployed version of the open project. */
export function useDeployed(): AssemblyStatus | undefined {
  const name = useEditor((state) => assemblyName(state.files));
  return useStatus(({ status }) => status?.assemblies.find((assembly) => sameName(assembly.name, name)));
}

/** Whether the server runs a graph of this name. */
export function useIsLive(graph: string): boolean {
  return useStatus(
    ({ status }) => status?.assemblies.some(({ graphs }) => graphs.some(({ name }) => sameName(name, graph))) ?? false,
  );
}

export function troubleOf({ graphs, routes }: AssemblyStatus): string | null {
  return [...graphs, ...routes].find((part) => part.trouble)?.trouble ?? null;
}
