import { addressOf } from '../model/address';
import { ROUTE_SIDES, type Box, type EndBox, type OperatorBox } from '../model/diagram';
import { judge } from '../model/rules';
import type { Sheet } from '../model/sheet';
import { quoted } from '../model/sqlNames';
import { readBody, writeBody } from '../xml/body';
import { insertChildren, newElement, setAttributes, type Splice } from '../xml/edit';
import { attribute, words } from '../xml/tree';
import { Refusal, spliced, type Change } from './change';

export function connect(sheet: Sheet, sourceId: string, targetId: string, wanted?: 'input' | 'lookup'): Change {
  const [source, target] = [boxOf(sheet, sourceId), boxOf(sheet, targetId)];
  const verdict = judge(sheet, source, target, wanted);
  if ('refusal' in verdict) throw new Refusal(verdict.refusal);

  if (source.type === 'end' && target.type === 'operator') return route(sheet, source, target);
  if (source.type === 'operator' && target.type === 'end') return route(sheet, target, source);
  if (source.type === 'end' || target.type === 'end') throw new Refusal('A route begins or ends in a graph.');
  if (verdict.role === 'table') return { files: spliced(sheet, { graph: shareTable(source, target) }) };

  const names = [...words(target.element, verdict.role), source.name];
  const graph = setAttributes(target.element, { [verdict.role]: names.join(' ') });
  if (verdict.role === 'input') graph.push(...firstQuery(source, target));
  return { files: spliced(sheet, { graph }) };
}

function boxOf(sheet: Sheet, id: string): Box {
  const box = sheet.boxes.get(id);
  if (!box) throw new Refusal('That box is no longer there.');
  return box;
}

function route(sheet: Sheet, end: EndBox, operator: OperatorBox): Change {
  const sides = ROUTE_SIDES[end.direction];
  const address = addressOf({ graph: sheet.entry.name, operator: operator.name });
  const loose = end.routes.find((one) => !sheet.wires.some((wire) => wire.route === one));
  const attributes = { from: address, to: address, [sides.end]: end.address };
  const assembly = loose
    ? setAttributes(loose, { [sides.operator]: address })
    : [insertChildren(sheet.assembly, [newElement(sheet.assembly, 'route', attributes)], end.routes.at(-1))];
  return { files: spliced(sheet, { assembly }) };
}

/** A saver with no table yet takes the reader's, so that a second saver can join a table. */
function shareTable(saver: OperatorBox, reader: OperatorBox): Splice[] {
  const table = attribute(saver.element, 'table') || attribute(reader.element, 'table') || saver.name.toLowerCase();
  return [saver, reader].flatMap(({ element }) => setAttributes(element, { table }));
}

/** An operator that needs a query starts with one that works. */
function firstQuery(source: OperatorBox, { element, form }: OperatorBox): Splice[] {
  if (!form?.body?.ownSql || !form.body.required || readBody(element).code !== '') return [];
  const columns = form.name.endsWith('aggregator') ? 'COUNT(*) AS total' : '*';
  return writeBody(element, `SELECT ${columns}\nFROM ${quoted(source.name)}`);
}
