import type { Agent, Node } from '../api/clusterTypes';
import type { Tone } from '../ui/Notice';

export const AGENT_TONES: Record<Agent['state'], Tone> = {
  running: 'good',
  starting: 'info',
  changing: 'info',
  moving: 'info',
  degraded: 'warn',
  waiting: 'warn',
  failed: 'bad',
};

export const NODE_TONES: Record<Node['state'], Tone> = { up: 'good', awaited: 'info', foreign: 'warn', down: 'bad' };
