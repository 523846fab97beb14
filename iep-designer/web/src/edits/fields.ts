// What forms change: the attributes, code and children of an element, in the graph or in the assembly.
import type { Column } from '../api/types';
import { writeBody } from '../xml/body';
import { insertChildren, newElement, removeElement, setAttributes, swapElements } from '../xml/edit';
import type { Attributes, Splice } from '../xml/edit';
import { attribute, childrenNamed, type XmlElement } from '../xml/tree';
import { Refusal, spliced, type Edit } from './change';

export function setOptions(element: XmlElement, values: Attributes): Edit {
  return within(element, setAttributes(element, values));
}

export function setCode(element: XmlElement, code: string): Edit {
  return within(element, writeBody(element, code));
}

/** @param previous the sibling that it follows; null to put it first */
export function addChild(parent: XmlElement, name: string, values: Attributes, previous?: XmlElement | null): Edit {
  return within(parent, [insertChildren(parent, [newElement(parent, name, values)], previous)]);
}

export function removeChild(element: XmlElement): Edit {
  return within(element, [removeElement(element)]);
}

export function swapChildren(one: XmlElement, other: XmlElement): Edit {
  return within(one, swapElements(one, other));
}

/** A column that is declared already stays as it is, and one that has no name yet goes. */
export function addColumns(operator: XmlElement, columns: Column[]): Edit {
  const present = childrenNamed(operator, 'column');
  const named = present.filter((column) => attribute(column, 'name') !== '');
  const fresh = columns.map(({ name, type }) => newElement(operator, 'column', { name, type }));
  const blank = present.filter((column) => !named.includes(column)).map(removeElement);
  return within(operator, fresh.length === 0 ? [] : [insertChildren(operator, fresh, named.at(-1) ?? null), ...blank]);
}

function within({ source }: XmlElement, splices: Splice[]): Edit {
  return (sheet) => {
    if (source === sheet.assembly.source) return { files: spliced(sheet, { assembly: splices }) };
    if (source === sheet.graph.source) return { files: spliced(sheet, { graph: splices }) };
    throw new Refusal('The file has changed meanwhile. Try again.');
  };
}
