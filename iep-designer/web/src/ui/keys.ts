/** Such as `Mod+s`, where Mod is Ctrl or Command. Shift is named only beside Mod. */
export function chordOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  if (altKey) return key.length === 1 && ctrlKey ? key : '';
  if (!ctrlKey && !metaKey) return key;
  return `Mod+${shiftKey ? 'Shift+' : ''}${key.length === 1 ? key.toLowerCase() : key}`;
}

export function isTyping({ target }: Event): boolean {
  return isWithin(target, 'input, textarea, select, [contenteditable]');
}

export function isWithin(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

export const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';
