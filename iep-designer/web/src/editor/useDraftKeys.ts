import { useEffect } from 'react';
import { redo, undo } from '../state/editor';
import { save } from '../state/saving';
import { chordOf, isTyping, isWithin } from '../ui/keys';

const HISTORY: Partial<Record<string, () => void>> = { 'Mod+z': undo, 'Mod+Shift+z': redo, 'Mod+y': redo };

/** Save, undo and redo, wherever the cursor is. A field that is no part of the draft keeps the browser's own undo. */
export function useDraftKeys(): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const chord = chordOf(event);
      const ownHistory =
        isTyping(event) && (!isWithin(event.target, '[data-draft]') || isWithin(event.target, '[data-pending]'));
      const command = chord === 'Mod+s' ? saveAsTyped : ownHistory ? undefined : HISTORY[chord];
      if (!command || document.querySelector('dialog[open]')) return;
      event.preventDefault();
      command();
    }
    document.addEventListener('keydown', onKey);
    return () => document.removeEventListener('keydown', onKey);
  }, []);
}

/** A name that is still being typed counts once its field is left. */
function saveAsTyped(): void {
  const pending = document.querySelector<HTMLElement>('[data-pending]');
  pending?.blur();
  pending?.focus();
  void save();
}
