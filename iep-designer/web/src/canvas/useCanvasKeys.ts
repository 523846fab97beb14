import { useReactFlow } from '@xyflow/react';
import { useEffect } from 'react';
import { copy, paste } from '../edits/clipboard';
import { remove } from '../edits/remove';
import { focusInspector } from '../inspector/focus';
import type { Point } from '../model/diagram';
import { freeSpot } from '../model/layout';
import { takenSpots } from '../model/sheet';
import { focusSearch } from '../palette/Palette';
import { edit, select, sheetOf, useEditor } from '../state/editor';
import { chordOf, isTyping } from '../ui/keys';
import { FIT, focusCanvas, useViewport } from './useViewport';

/** The keys and the clipboard, whenever the user is not typing somewhere. */
export function useCanvasKeys(): void {
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  const { openSpot, reveal } = useViewport();
  useEffect(() => {
    const follow = (way: Way) => () => {
      const next = neighbour(way);
      if (next === undefined) return;
      select([next]);
      reveal(next);
      document
        .querySelector<HTMLElement>(`.react-flow__node[data-id="${CSS.escape(next)}"]`)
        ?.focus({ preventScroll: true });
    };
    const commands: Partial<Record<string, () => unknown>> = {
      '/': focusSearch,
      F2: focusInspector,
      Delete: removeSelection,
      Backspace: removeSelection,
      Escape: () => select([]),
      'Mod+a': () => select([...(sheetOf(useEditor.getState())?.boxes.keys() ?? [])]),
      'Mod+d': () => pasteAt(copied(), openSpot()),
      'Mod+ArrowDown': follow('down'),
      'Mod+ArrowUp': follow('up'),
      'Mod+ArrowRight': follow('next'),
      'Mod+ArrowLeft': follow('previous'),
      '+': zoomIn,
      '=': zoomIn,
      '-': zoomOut,
      '0': () => fitView(FIT),
    };
    function pasteAt(text: string, at: Point) {
      if (edit((sheet) => paste(sheet, text, freeSpot(at, takenSpots(sheet))))) {
        reveal(useEditor.getState().selection[0] ?? '');
      }
    }
    function onKey(event: KeyboardEvent) {
      const command = commands[chordOf(event)];
      if (event.defaultPrevented || document.querySelector('dialog[open], :popover-open')) return;
      if (isTyping(event)) {
        if (event.key === 'Escape') focusCanvas();
      } else if (command) {
        event.preventDefault();
        event.stopPropagation();
        command();
      }
    }
    function onClipboard(event: ClipboardEvent) {
      if (isTyping(event) || document.querySelector('dialog[open]')) return;
      if (event.type === 'paste') {
        pasteAt(event.clipboardData?.getData('text/plain') ?? '', openSpot());
      } else if (copied() && document.getSelection()?.isCollapsed !== false) {
        event.preventDefault();
        event.clipboardData?.setData('text/plain', copied());
        if (event.type === 'cut') removeSelection();
      }
    }
    const listening = new AbortController();
    // React Flow would take Mod+arrow for a move of the box, so those are caught on their way down.
    const early = (event: KeyboardEvent) => event.key.startsWith('Arrow') && onKey(event);
    document.addEventListener('keydown', early, { signal: listening.signal, capture: true });
    document.addEventListener('keydown', onKey, listening);
    for (const type of ['copy', 'cut', 'paste'] as const) document.addEventListener(type, onClipboard, listening);
    return () => listening.abort();
  }, [zoomIn, zoomOut, fitView, openSpot, reveal]);
}

export function removeSelection(): void {
  edit((sheet) => remove(sheet, useEditor.getState().selection));
  focusCanvas();
}

function copied(): string {
  const state = useEditor.getState();
  const sheet = sheetOf(state);
  return sheet ? copy(sheet, state.selection) : '';
}

type Way = 'down' | 'up' | 'next' | 'previous';

/** Down and up follow the wires; next and previous go through all boxes. */
function neighbour(way: Way): string | undefined {
  const state = useEditor.getState();
  const { wires = [], boxes = new Map<string, unknown>() } = sheetOf(state) ?? {};
  const ids = [...boxes.keys()];
  const index = ids.indexOf(state.selection[0] ?? '');
  if (index < 0) return ids[0];
  if (way === 'down') return wires.find((wire) => wire.source === ids[index])?.target;
  if (way === 'up') return wires.find((wire) => wire.target === ids[index])?.source;
  return ids.at(way === 'next' ? (index + 1) % ids.length : index - 1);
}
