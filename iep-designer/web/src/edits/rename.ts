// A new name follows into all that uses the old one: wires, queries, routes and other graphs.
import type { Catalogue, Files } from '../api/types';
import { addressOf, graphAddress, type GraphAddress } from '../model/address';
import { endId, operatorId, readOperators, ROUTE_SIDES, type EndBox, type OperatorBox } from '../model/diagram';
import { fileNameMistake, operatorNameMistake, sameName } from '../model/names';
import { ASSEMBLY_FILE, graphEntries, type Sheet } from '../model/sheet';
import { renameInEpl, renameInSql } from '../model/sqlNames';
import { readBody, writeBody } from '../xml/body';
import { applySplices, setAttributes, type Splice } from '../xml/edit';
import { attribute, childrenNamed, parseXml, words, type XmlElement } from '../xml/tree';
import { Refusal, samePlace, spliced, type Change } from './change';

export function renameOperator(sheet: Sheet, box: OperatorBox, name: string): Change {
  const others = sheet.operators.filter((other) => other !== box);
  const clash = others.some((other) => sameName(other.name, name)) ? `The name ${name} is taken.` : null;
  const mistake = operatorNameMistake(name) ?? clash;
  if (mistake) throw new Refusal(mistake);

  const id = operatorId(name);
  const result = { select: [id], guessed: samePlace(sheet, box.id, id) };
  if (others.some((other) => sameName(other.name, box.name))) {
    return { ...result, files: spliced(sheet, { graph: setAttributes(box.element, { name }) }) };
  }
  const runsAs = graphEntries(sheet.files).filter((entry) => entry.file === sheet.entry.file);
  const files = spliced(sheet, { graph: renameInGraph(sheet.graph, sheet.catalogue, box.name, name) });
  return {
    ...result,
    files: readdress(files, ({ graph, operator }) =>
      sameName(operator, box.name) && runsAs.some((entry) => sameName(entry.name, graph))
        ? { graph, operator: name }
        : null,
    ),
  };
}

export function renameGraph(sheet: Sheet, name: string): Change {
  const { entry } = sheet;
  const clash = graphEntries(sheet.files).some((other) => other.name !== entry.name && sameName(other.name, name));
  const mistake = fileNameMistake(name) ?? (clash ? `There is a graph ${name} already.` : null);
  if (mistake) throw new Refusal(mistake);
  const files = attribute(entry.element, 'name')
    ? spliced(sheet, { assembly: setAttributes(entry.element, { name }) })
    : spliced(sheet, { graph: setAttributes(sheet.graph, { name }) });
  return {
    files: readdress(files, ({ graph, operator }) => (sameName(graph, entry.name) ? { graph: name, operator } : null)),
  };
}

export function changeAddress(sheet: Sheet, box: EndBox, address: string): Change {
  const id = endId(box.direction, address);
  const assembly = box.routes.flatMap((route) => setAttributes(route, { [ROUTE_SIDES[box.direction].end]: address }));
  return { files: spliced(sheet, { assembly }), select: [id], guessed: samePlace(sheet, box.id, id) };
}

export function renameInGraph(graph: XmlElement, catalogue: Catalogue, old: string, name: string): Splice[] {
  const inList = (element: XmlElement, option: string) => {
    const names = words(element, option);
    return names.some((other) => sameName(other, old))
      ? setAttributes(element, { [option]: names.map((other) => (sameName(other, old) ? name : other)).join(' ') })
      : [];
  };
  return readOperators(graph, catalogue).flatMap((box) => {
    const own = sameName(box.name, old) ? setAttributes(box.element, { name }) : [];
    const wires = [...inList(box.element, 'input'), ...inList(box.element, 'lookup')];
    if (wires.length === 0) return own;
    const steps = box.form?.parts.filter((part) => part.options.some((option) => option.name === 'input')) ?? [];
    const parts = steps
      .flatMap((step) => childrenNamed(box.element, step.name))
      .flatMap((part) => inList(part, 'input'));
    return [...own, ...wires, ...parts, ...renameInCode(box, old, name)];
  });
}

function renameInCode({ element, form }: OperatorBox, old: string, name: string): Splice[] {
  const rename = form?.body?.ownSql ? renameInSql : form?.body?.language === 'EPL' ? renameInEpl : null;
  const { code } = readBody(element);
  return rename ? writeBody(element, applySplices(code, rename(code, old, name))) : [];
}

/** Changes what routes and invoke-streams point at. */
function readdress(files: Files, change: (address: GraphAddress) => GraphAddress | null): Files {
  const inRoute = (route: XmlElement) =>
    ['from', 'to'].flatMap((side) => {
      const old = graphAddress(attribute(route, side));
      const address = old && change(old);
      return address ? setAttributes(route, { [side]: addressOf(address) }) : [];
    });
  const inInvocation = (operator: XmlElement) => {
    const address = change({ graph: attribute(operator, 'graph'), operator: attribute(operator, 'to') });
    return address ? setAttributes(operator, { graph: address.graph, to: address.operator }) : [];
  };
  const entries = Object.entries(files).map(([file, text]) => {
    const root = parseXml(text);
    if (!root) return [file, text] as const;
    const splices =
      file === ASSEMBLY_FILE
        ? childrenNamed(root, 'route').flatMap(inRoute)
        : childrenNamed(root, 'invoke-stream').flatMap(inInvocation);
    return [file, applySplices(text, splices)] as const;
  });
  return Object.fromEntries(entries);
}
