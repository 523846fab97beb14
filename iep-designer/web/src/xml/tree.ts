// XML as a tree that knows where in the text each part stands, so that an edit can leave all the rest alone.
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/xml';
import { decodeXML } from 'entities';

export interface Span {
  from: number;
  to: number;
}

export interface Attribute extends Span {
  name: string;
  value: string;
  /** Between the quotes. */
  valueSpan: Span;
}

export interface Piece extends Span {
  type: 'text' | 'entity' | 'cdata' | 'markup';
}

export interface XmlElement extends Span {
  /** The whole document. */
  source: string;
  /** Without its prefix. */
  name: string;
  tag: string;
  attributes: Attribute[];
  /** Between its tags; null if it closes itself. */
  content: Span | null;
  children: XmlElement[];
  /** All of its content, in which child elements and comments are `markup`. */
  pieces: Piece[];
}

const PIECES: Partial<Record<string, Piece['type']>> = {
  Text: 'text',
  EntityReference: 'entity',
  CharacterReference: 'entity',
  Cdata: 'cdata',
  Element: 'markup',
  Comment: 'markup',
  ProcessingInst: 'markup',
};

const MISTAKES = new Set(['MismatchedCloseTag', 'MissingCloseTag', 'InvalidEntity']);

const RECENT_DOCUMENTS = 16;
const recent = new Map<string, XmlElement | null>();

/** The root element, or null if the text is not well-formed. */
export function parseXml(source: string): XmlElement | null {
  const root = recent.has(source) ? (recent.get(source) ?? null) : parse(source);
  recent.delete(source);
  recent.set(source, root);
  const [oldest] = recent.keys();
  if (recent.size > RECENT_DOCUMENTS && oldest !== undefined) recent.delete(oldest);
  return root;
}

/** Empty if the element lacks it. */
export function attribute(element: XmlElement, name: string): string {
  return element.attributes.find((given) => given.name === name)?.value ?? '';
}

/** An attribute that lists names. */
export function words(element: XmlElement, name: string): string[] {
  return attribute(element, name).split(/\s+/).filter(Boolean);
}

export function childrenNamed(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter((child) => child.name === name);
}

export function contains(span: Span, offset: number): boolean {
  return span.from <= offset && offset < span.to;
}

/** The white space that starts the line of an offset. */
export function indentAt(source: string, offset: number): string {
  const line = source.slice(source.lastIndexOf('\n', offset - 1) + 1, offset);
  return line.slice(0, line.length - line.trimStart().length);
}

function parse(source: string): XmlElement | null {
  const tree = parser.parse(source);
  for (const cursor = tree.cursor(); cursor.next();) {
    if (cursor.type.isError || MISTAKES.has(cursor.name)) return null;
  }
  const [root, ...more] = tree.topNode.getChildren('Element');
  return root && more.length === 0 ? readElement(source, root) : null;
}

function readElement(source: string, node: SyntaxNode): XmlElement {
  const start = node.firstChild ?? node;
  const end = node.getChild('CloseTag');
  const tag = textOf(source, start.getChild('TagName'));
  const children: XmlElement[] = [];
  const pieces: Piece[] = [];
  for (let child = start.nextSibling; child; child = child.nextSibling) {
    const type = PIECES[child.name];
    if (type) pieces.push({ type, from: child.from, to: child.to });
    if (child.name === 'Element') children.push(readElement(source, child));
  }
  return {
    source,
    from: node.from,
    to: node.to,
    name: tag.slice(tag.indexOf(':') + 1),
    tag,
    attributes: start.getChildren('Attribute').map((given) => readAttribute(source, given)),
    content: end && { from: start.to, to: end.from },
    children,
    pieces,
  };
}

function readAttribute(source: string, node: SyntaxNode): Attribute {
  const quoted = node.getChild('AttributeValue') ?? node;
  const valueSpan = { from: quoted.from + 1, to: quoted.to - 1 };
  return {
    from: node.from,
    to: node.to,
    name: textOf(source, node.getChild('AttributeName')),
    value: decodeXML(textOf(source, valueSpan).replace(/[\t\n]/g, ' ')),
    valueSpan,
  };
}

function textOf(source: string, span: Span | null): string {
  return span ? source.slice(span.from, span.to) : '';
}
