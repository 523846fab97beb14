// The recording that the draft is tried on, and the latest run.
import { Base64 } from 'js-base64';
import { create } from 'zustand';
import { drafts } from '../api/calls';
import type { Recording, Trial, TrialRequest } from '../api/types';
import { graphText } from '../model/sheet';
import { sheetOf, useEditor } from '../state/editor';

export interface Run {
  request: TrialRequest;
  trial: Trial;
}

interface TrialState {
  /** A file. Without one, what was pasted is the recording. */
  chosen: Recording | null;
  pasted: string;
  wait: string;
  run: Run | null;
  /** The latest request, until it is answered. */
  pending: TrialRequest | null;
  error?: unknown;
}

const FRESH: TrialState = { chosen: null, pasted: '', wait: '', run: null, pending: null, error: undefined };

export const useTrial = create<TrialState>(() => FRESH);

export function forgetTrial(): void {
  useTrial.setState(FRESH);
}

export function runTrial(): void {
  const sheet = sheetOf(useEditor.getState());
  const { chosen, pasted, wait } = useTrial.getState();
  if (!sheet || (!chosen && pasted.trim() === '')) return;
  const request: TrialRequest = {
    graph: graphText(sheet.files, sheet.entry),
    recording: chosen ?? recordingOf('recording', new TextEncoder().encode(pasted)),
    wait: wait.trim() || null,
  };
  const settle = (outcome: Partial<TrialState>) => {
    if (useTrial.getState().pending === request) useTrial.setState({ ...outcome, pending: null });
  };
  useTrial.setState({ pending: request });
  drafts.run(request).then(
    (trial) => settle({ run: { request, trial }, error: undefined }),
    (error: unknown) => settle({ run: null, error }),
  );
}

export function chooseRecording(chosen: Recording | null): void {
  useTrial.setState({ chosen, run: null, error: undefined });
  runTrial();
}

/** The bytes go as they are, so that the engine reads a file just as the command line would. */
export function recordingOf(name: string, bytes: Uint8Array): Recording {
  return { name, content: Base64.fromUint8Array(bytes), tables: {}, parameters: {} };
}
