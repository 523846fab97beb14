import { add, type Part } from '../edits/add';
import { focusInspector } from '../inspector/focus';
import type { Point } from '../model/diagram';
import { snap } from '../model/layout';
import { edit, useEditor } from '../state/editor';
import { useViewport } from './useViewport';

/** Adds a box, and leaves the cursor in its name. */
export function useAddPart(): (part: Part, where: { pointer?: Point; after?: string }) => void {
  const { boxAt, openSpot, reveal } = useViewport();
  return (part, { pointer, after }) => {
    const at = snap(pointer ? boxAt(pointer) : openSpot());
    if (!edit((sheet) => add(sheet, part, { at, exact: pointer !== undefined, beside: after }))) return;
    reveal(useEditor.getState().selection[0] ?? '');
    focusInspector();
  };
}
