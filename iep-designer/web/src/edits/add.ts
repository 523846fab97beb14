import type { BindingForm, OperatorForm } from '../api/types';
import { plainAddress } from '../model/address';
import { endId, operatorId, ROUTE_SIDES, type Box, type Point } from '../model/diagram';
import { above, below, freeSpot } from '../model/layout';
import { freeName } from '../model/names';
import { judge } from '../model/rules';
import { positionOf, takenSpots, type Sheet } from '../model/sheet';
import { insertChildren, newElement } from '../xml/edit';
import { attribute, childrenNamed, parseXml } from '../xml/tree';
import { after, spliced, type Change } from './change';
import { connect } from './connect';
import { move } from './move';

/** Something from the palette. */
export type Part = OperatorForm | BindingForm;

export interface Where {
  at: Point;
  /** Whether the user pointed at that place, rather than leaving it to the designer. */
  exact: boolean;
  /** The id of a box to wire it to, if they fit. */
  beside?: string;
}

export function isBinding(part: Part): part is BindingForm {
  return 'prefix' in part;
}

export function add(sheet: Sheet, part: Part, { at, exact, beside }: Where): Change {
  const { id, change } = isBinding(part) ? addEnd(sheet, part) : addOperator(sheet, part);
  let next = after(sheet, change);
  const partner = sheet.boxes.get(beside ?? '');
  const leads = isBinding(part) && part.direction === 'in';
  const wired = partner && fits(sheet, part, partner);
  if (wired) next = after(next, leads ? connect(next, id, partner.id) : connect(next, partner.id, id));
  const near = wired ? (leads ? above : below)(positionOf(sheet, partner)) : at;
  return { ...move(next, new Map([[id, exact ? at : freeSpot(near, takenSpots(sheet))]])), select: [id] };
}

/** Whether a new box of this kind could be wired to another. */
export function fits(sheet: Sheet, part: Part, partner: Box): boolean {
  const blank = { id: '', at: null };
  const element = parseXml('<new/>');
  if (!element) return false;
  const box: Box = isBinding(part)
    ? { ...blank, type: 'end', direction: part.direction, address: part.prefix, routes: [], form: part }
    : { ...blank, type: 'operator', name: '', element, form: part };
  const leads = box.type === 'end' && box.direction === 'in';
  return 'role' in (leads ? judge(sheet, box, partner) : judge(sheet, partner, box));
}

function addOperator(sheet: Sheet, form: OperatorForm): { id: string; change: Change } {
  const stem = form.name.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  const name = freeName(
    stem,
    sheet.operators.map((box) => box.name),
  );
  const graph = [insertChildren(sheet.graph, [newElement(sheet.graph, form.name, { name })])];
  return { id: operatorId(name), change: { files: spliced(sheet, { graph }) } };
}

/** Until it is wired, its route has only one end. */
function addEnd(sheet: Sheet, form: BindingForm): { id: string; change: Change } {
  const side = ROUTE_SIDES[form.direction].end;
  const taken = childrenNamed(sheet.assembly, 'route').map((route) => plainAddress(attribute(route, side)));
  const example = form.prefix + (form.path?.example ?? '');
  const address = form.path && taken.includes(example) ? freeName(`${example}-`, taken) : example;
  const route = newElement(sheet.assembly, 'route', { from: '', to: '', [side]: address });
  const assembly = [insertChildren(sheet.assembly, [route])];
  return { id: endId(form.direction, address), change: { files: spliced(sheet, { assembly }) } };
}
