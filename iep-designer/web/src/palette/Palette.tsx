import { useAddPart } from '../canvas/useAddPart';
import { fits, type Part } from '../edits/add';
import { selectedBox, sheetOf, useEditor } from '../state/editor';
import { PartList } from './PartList';
import { partsOf } from './parts';

/** What is chosen, rather than dragged, follows the selected box if it can. */
export function Palette() {
  const catalogue = useEditor((state) => state.catalogue);
  const addPart = useAddPart();
  return (
    <aside className="palette" aria-label="Palette">
      <PartList
        parts={partsOf(catalogue)}
        label="Search the palette"
        prefers={fitsSelection}
        onChoose={(part) => addPart(part, { after: selectedBox(useEditor.getState())?.id })}
      />
    </aside>
  );
}

export function focusSearch(): void {
  document.querySelector<HTMLElement>('.palette input')?.focus();
}

function fitsSelection(part: Part): boolean {
  const state = useEditor.getState();
  const [sheet, box] = [sheetOf(state), selectedBox(state)];
  return sheet !== null && box !== undefined && fits(sheet, part, box);
}
