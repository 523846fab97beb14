import { useAddPart } from '../canvas/useAddPart';
import { fits, isBinding, type Part } from '../edits/add';
import type { Point } from '../model/diagram';
import { sheetOf, useEditor } from '../state/editor';
import { PartList } from './PartList';
import { partsOf } from './parts';

export interface QuickAddRequest {
  pointer: Point;
  /** The box whose wire was let go here. */
  after?: string;
}

const SIZE = { width: 264, height: 400 };

/** The palette at the pointer, with only what can follow. */
export function QuickAdd({ pointer, after, onClose }: QuickAddRequest & { onClose: () => void }) {
  const sheet = useEditor(sheetOf);
  const addPart = useAddPart();
  if (!sheet) return null;
  const source = sheet.boxes.get(after ?? '');
  const follows = (part: Part) =>
    !source || (fits(sheet, part, source) && !(isBinding(part) && part.direction === 'in'));
  const corner = {
    left: Math.min(pointer.x, innerWidth - SIZE.width - 8),
    top: Math.max(0, Math.min(pointer.y, innerHeight - SIZE.height - 8)),
  };
  return (
    <div
      className="quick-add"
      style={{ ...SIZE, ...corner }}
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || onClose()}
    >
      <PartList
        parts={partsOf(sheet.catalogue).filter(follows)}
        label={source ? 'What comes next?' : 'Add here'}
        autoFocus
        onChoose={(part) => {
          onClose();
          addPart(part, { pointer, after });
        }}
      />
    </div>
  );
}
