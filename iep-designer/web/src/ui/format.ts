import type { Problem } from '../api/types';

const EXACT = new Intl.NumberFormat('en');
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

export function exact(number: number): string {
  return EXACT.format(number);
}

/** For where there is little room. */
export function compact(number: number): string {
  return number < 100_000 ? exact(number) : COMPACT.format(number);
}

export function counted(number: number, noun: string): string {
  return `${exact(number)} ${noun}${number === 1 ? '' : 's'}`;
}

/** The time of day in UTC, as in logs and recordings. */
export function clockTime(iso: string): string {
  return new Date(iso).toISOString().slice(11, 23);
}

/** The day and the time in UTC, to the second. */
export function timeOf(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 19).replace('T', ' ');
}

/** The server's messages are written to follow a file's name. */
export function sentence(message: string): string {
  const [first = ''] = message.split(/[\s:]/);
  return /^(the|there|a|an|this|it|no|cannot|send|expected)$/.test(first)
    ? message.charAt(0).toUpperCase() + message.slice(1)
    : message;
}

export function placeOf({ file, line }: Problem['location']): string {
  return line > 0 ? `${file}:${line}` : file;
}

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}
