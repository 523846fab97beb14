import { signOut, useSession } from '../state/session';
import type { Problem } from './types';

interface Refused {
  error?: string;
  problems?: Problem[];
  conflicts?: string[];
}

/** The server said no, or could not be reached. The message is for the user. */
export class ApiError extends Error {
  readonly problems: Problem[];
  readonly conflicts: string[];

  constructor(
    readonly status: number,
    refused: Refused,
  ) {
    super(refused.error ?? `The server answered ${status}.`);
    this.problems = refused.problems ?? [];
    this.conflicts = refused.conflicts ?? [];
  }
}

/** Text and files are sent as they are, and anything else as JSON. */
export async function send(method: string, path: string, body?: unknown): Promise<Response> {
  const { token } = useSession.getState();
  const raw = body === undefined || body instanceof Blob || typeof body === 'string';
  const response = await fetch(`${location.origin}/api${path}`, {
    method,
    headers: { Authorization: `Bearer ${token ?? ''}` },
    body: raw ? body : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, { error: 'The server does not answer. Is it still running?' });
  });
  if (response.ok) return response;
  if (response.status === 401) signOut(token);
  const isJson = response.headers.get('Content-Type')?.includes('json');
  throw new ApiError(response.status, isJson ? ((await response.json()) as Refused) : { error: await response.text() });
}

export async function json<T>(method: string, path: string, body?: unknown): Promise<T> {
  return (await (await send(method, path, body)).json()) as T;
}

/** Encodes each value, so that a name cannot change the path or the query. */
export function url(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
