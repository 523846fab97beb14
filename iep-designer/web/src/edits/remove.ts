import { keepsPosition, ROUTE_SIDES, type OperatorBox, type Wire } from '../model/diagram';
import { sameName } from '../model/names';
import type { Sheet } from '../model/sheet';
import { removeElement, setAttributes, type Splice } from '../xml/edit';
import { words, type XmlElement } from '../xml/tree';
import { spliced, type Change } from './change';

/** Removes boxes and wires, and every mention of them but those in queries, which the checker then points out. */
export function remove(sheet: Sheet, ids: readonly string[]): Change {
  const gone = new Set(ids);
  const cut = sheet.wires.filter((wire) => gone.has(wire.id) || gone.has(wire.source) || gone.has(wire.target));
  const graph = sheet.operators.flatMap((box) =>
    gone.has(box.id) ? [removeElement(box.element)] : unwire(sheet, box, cut, gone),
  );
  return { files: spliced(sheet, { graph, assembly: removeRoutes(sheet, cut, gone) }), select: [] };
}

function unwire(sheet: Sheet, box: OperatorBox, cut: Wire[], gone: Set<string>): Splice[] {
  const lost = cut.filter((wire) => wire.target === box.id);
  const lists = (['input', 'lookup'] as const).flatMap((role) => {
    const sources = sheet.operators.filter(({ id }) => lost.some((wire) => wire.role === role && wire.source === id));
    const left = words(box.element, role).filter((name) => !sources.some((source) => sameName(source.name, name)));
    return sources.length === 0 ? [] : setAttributes(box.element, { [role]: left.join(' ') || null });
  });
  const leavesTable = lost.some((wire) => wire.role === 'table' && gone.has(wire.id) && !gone.has(wire.source));
  return leavesTable ? setAttributes(box.element, { table: null }) : lists;
}

/** A binding that loses its last wire stays on the canvas, with its settings. */
function removeRoutes(sheet: Sheet, cut: Wire[], gone: Set<string>): Splice[] {
  const routes = new Set<XmlElement>(cut.flatMap((wire) => wire.route ?? []));
  const loosened: Splice[] = [];
  for (const box of sheet.boxes.values()) {
    if (box.type !== 'end') continue;
    const [first] = box.routes;
    if (gone.has(box.id)) {
      box.routes.forEach((route) => routes.add(route));
    } else if (first && keepsPosition(box) && box.routes.every((route) => routes.has(route))) {
      routes.delete(first);
      loosened.push(...setAttributes(first, { [ROUTE_SIDES[box.direction].operator]: '' }));
    }
  }
  return [...loosened, ...[...routes].map(removeElement)];
}
