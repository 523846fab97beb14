// What the server runs.
import { create } from 'zustand';
import { server } from '../api/calls';
import type { AssemblyStatus, ServerStatus } from '../api/types';
import { sameName } from '../model/names';
import { assemblyName } from '../model/sheet';
import { useEditor } from './editor';
import { poll } from './polling';

export const useStatus = create<{ status: ServerStatus | null; reachable: boolean }>(() => ({
  status: null,
  reachable: true,
}));

export async function readStatus(): Promise<void> {
  try {
    useStatus.setState({ status: await server.status(), reachable: true });
  } catch {
    useStatus.setState({ reachable: false });
  }
}

export function keepReadingStatus(): () => void {
  return poll(1000, readStatus);
}

/** The deployed version of the open project. */
export function useDeployed(): AssemblyStatus | undefined {
  const name = useEditor((state) => assemblyName(state.files));
  return useStatus(({ status }) => status?.assemblies.find((assembly) => sameName(assembly.name, name)));
}

export function troubleOf({ graphs, routes }: AssemblyStatus): string | null {
  return [...graphs, ...routes].find((part) => part.trouble)?.trouble ?? null;
}
