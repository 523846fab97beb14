// Operators travel as their XML, so they can be pasted between projects, from the manual, or into a text editor.
import { operatorId, readOperators, type Point } from '../model/diagram';
import { freeName, sameName } from '../model/names';
import { positionOf, type Sheet } from '../model/sheet';
import { applySplices, insertChildren, setAttributes, sourceOf } from '../xml/edit';
import { attribute, childrenNamed, parseXml, type XmlElement } from '../xml/tree';
import { Refusal, spliced, type Change } from './change';
import { coordinates } from './move';
import { renameInGraph } from './rename';

/** Empty if no operator is among them. The params that they use come along. */
export function copy(sheet: Sheet, ids: readonly string[]): string {
  const operators = sheet.operators
    .filter((box) => ids.includes(box.id))
    .map((box) => withPosition(box.element, positionOf(sheet, box)));
  const params = childrenNamed(sheet.graph, sheet.catalogue.param.name)
    .filter((param) => operators.some((xml) => xml.includes(`\${${attribute(param, 'name')}}`)))
    .map(sourceOf);
  return [...params, ...operators].map((xml) => `  ${xml}\n`).join('');
}

/** @param corner where the top left of the pasted boxes goes */
export function paste(sheet: Sheet, text: string, corner: Point): Change {
  const fragment = withFreeNames(sheet, readFragment(sheet, text));
  const boxes = readOperators(fragment, sheet.catalogue);
  const places = boxes.flatMap((box) => box.at ?? []);
  const left = Math.min(...places.map((at) => at.x));
  const top = Math.min(...places.map((at) => at.y));
  const operators = boxes.map(({ element, at }) =>
    at ? withPosition(element, { x: corner.x + at.x - left, y: corner.y + at.y - top }) : sourceOf(element),
  );
  const known = childrenNamed(sheet.graph, sheet.catalogue.param.name).map((param) => attribute(param, 'name'));
  const params = childrenNamed(fragment, sheet.catalogue.param.name)
    .filter((param) => !known.some((name) => sameName(name, attribute(param, 'name'))))
    .map(sourceOf);
  return {
    files: spliced(sheet, { graph: [insertChildren(sheet.graph, [...params, ...operators])] }),
    select: boxes.map((box) => operatorId(box.name)),
  };
}

function readFragment({ catalogue }: Sheet, text: string): XmlElement {
  const whole = parseXml(text.replaceAll('\r', '').trim());
  const fragment =
    whole?.name === catalogue.graph.name ? whole : parseXml(`<graph>\n${text.replaceAll('\r', '')}</graph>`);
  if (!fragment || !readOperators(fragment, catalogue).some((box) => box.form)) {
    throw new Refusal('The clipboard holds no operators. Copy some from a canvas, or copy their XML.');
  }
  return fragment;
}

/** Wires and queries among the copies follow their new names. */
function withFreeNames(sheet: Sheet, fragment: XmlElement): XmlElement {
  const present = sheet.operators.map((box) => box.name);
  const arriving = readOperators(fragment, sheet.catalogue).map((box) => box.name);
  const taken = [...present, ...arriving];
  let renamed = fragment;
  for (const old of arriving.filter((name) => present.some((other) => sameName(name, other)))) {
    const name = freeName(old.replace(/\d+$/, ''), [...taken, `${old}1`]);
    taken.push(name);
    renamed = parseXml(applySplices(renamed.source, renameInGraph(renamed, sheet.catalogue, old, name))) ?? renamed;
  }
  return renamed;
}

function withPosition(element: XmlElement, at: Point): string {
  const shifted = setAttributes(element, coordinates(at)).map(({ from, to, insert }) => ({
    from: from - element.from,
    to: to - element.from,
    insert,
  }));
  return applySplices(sourceOf(element), shifted);
}
