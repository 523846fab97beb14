// A DDS cluster, as docs/api.md describes it. Times are in milliseconds, and text that does not apply is empty.

export interface Edit {
  version: number;
  id: string;
  by: string;
  at: number;
  summary: string;
}

export interface Node {
  name: string;
  state: 'up' | 'awaited' | 'down' | 'foreign';
  drained: boolean;
  url: string;
  version: number;
  load: { cpu: number; heapBytes: number; eventsPerSecond: number };
  heardAt: number;
  note: string;
}

export interface Agent {
  name: string;
  network: string;
  node: string;
  pinned: boolean;
  state: 'running' | 'degraded' | 'starting' | 'changing' | 'moving' | 'waiting' | 'failed';
  inputs: string[];
  outputs: string[];
  events: number;
  rowsHeld: number;
  note: string;
}

export interface Topic {
  name: string;
  types: string[];
  writers: string[];
  readers: string[];
}

export interface Gap {
  agent: string;
  node: string;
  from: number;
  to: number;
  reason: string;
}

export interface Status {
  domain: number;
  node: string;
  edit: Edit;
  nodes: Node[];
  agents: Agent[];
  topics: Topic[];
  gaps: Gap[];
  conflicts: Edit[];
}

export interface EventType {
  name: string;
  members: { name: string; type: string; optional: boolean }[];
}
