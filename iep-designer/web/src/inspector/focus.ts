import { flushSync } from 'react-dom';

/** Puts the cursor in the selected box's name, so that the very next key types over it. */
export function focusInspector(): void {
  flushSync(() => undefined);
  document.querySelector<HTMLInputElement>('.inspector [data-first]')?.select();
}
