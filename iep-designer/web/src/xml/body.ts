// The code that an element holds as its text, without the indentation, entities and CDATA that XML puts around it.
import { decodeXML } from 'entities';
import { INDENT, open, type Splice } from './edit';
import { indentAt, type Piece, type Span, type XmlElement } from './tree';

export interface Body {
  code: string;
  /** Where in the document each character of the code stands. */
  offsets: number[];
}

const CDATA_START = '<![CDATA[';
const CDATA_END = ']]>';

export function readBody(element: XmlElement): Body {
  const { text, offsets } = decode(element);
  const margin = marginOf(text);
  const start = text.length - text.trimStart().length;
  const end = text.trimEnd().length;
  const body: Body = { code: '', offsets: [] };
  let column = start - text.lastIndexOf('\n', start) - 1;
  offsets.slice(start, end).forEach((offset, index) => {
    const character = text.charAt(start + index);
    if (index === 0 || column >= margin.length || (character !== ' ' && character !== '\t')) {
      body.code += character;
      body.offsets.push(offset);
    }
    column = character === '\n' ? 0 : column + 1;
  });
  return body;
}

/** Keeps the way in which the code was written, as far as the new code allows. */
export function writeBody(element: XmlElement, newCode: string): Splice[] {
  const code = newCode.trim();
  if (code === readBody(element).code) return [];
  const { source, content, pieces } = element;
  const outer = indentAt(source, element.from);
  if (!content) return [open(element, render(element, code))];

  const written = pieces.filter((piece) => piece.type !== 'markup' && source.slice(piece.from, piece.to).trim());
  const markup = pieces.filter((piece) => piece.type === 'markup');
  const start = written[0]?.from ?? content.to;
  const end = written.at(-1)?.to ?? content.to;
  const span: Span = {
    from: markup.findLast((piece) => piece.to <= start)?.to ?? content.from,
    to: markup.find((piece) => piece.from >= end)?.from ?? content.to,
  };
  // Comments and elements that stood amid the code go before it.
  const amid = markup
    .filter((piece) => piece.from >= span.from && piece.to <= span.to)
    .map((piece) => `\n${outer}${INDENT}${source.slice(piece.from, piece.to)}`);
  if (markup.length === 0) return [{ ...span, insert: render(element, code) }];
  const next = span.to === content.to ? outer : indentAt(source, span.to);
  return [{ ...span, insert: amid.join('') + renderAmongParts(element, code, next) }];
}

/** The code of an element that holds nothing else. */
function render(element: XmlElement, code: string): string {
  if (code === '') return '';
  const { text } = decode(element);
  const block = code.includes('\n') || /^\s*\n/.test(text) || (text.trim() === '' && code.length > 60);
  return quote(element, block ? asBlock(element, code, indentAt(element.source, element.from)) : code);
}

function renderAmongParts(element: XmlElement, code: string, next: string): string {
  if (code === '') return `\n${next}`;
  const inner = indentAt(element.source, element.from) + INDENT;
  return needsCdata(element, code)
    ? `\n${inner}${quote(element, asBlock(element, code, inner))}\n${next}`
    : quote(element, asBlock(element, code, next));
}

function asBlock(element: XmlElement, code: string, closingIndent: string): string {
  const margin = marginOf(decode(element).text) || indentAt(element.source, element.from) + INDENT;
  const lines = code.split('\n').map((line) => (line === '' ? '' : margin + line));
  return `\n${lines.join('\n')}\n${closingIndent}`;
}

function quote(element: XmlElement, text: string): string {
  return needsCdata(element, text)
    ? CDATA_START + text.replaceAll(CDATA_END, `]]${CDATA_END}${CDATA_START}>`) + CDATA_END
    : text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll(CDATA_END, ']]&gt;');
}

function needsCdata({ pieces }: XmlElement, code: string): boolean {
  const uses = (type: Piece['type']) => pieces.some((piece) => piece.type === type);
  return uses('cdata') || (!uses('entity') && /[<&]/.test(code));
}

/** The indentation that all lines of the text share, apart from one that begins beside the tag. */
function marginOf(text: string): string {
  const indents = [...text.matchAll(/\n([ \t]*)\S/g)].map((line) => line[1] ?? '');
  return indents.reduce((least, indent) => (indent.length < least.length ? indent : least), indents[0] ?? '');
}

function decode({ source, pieces }: XmlElement): { text: string; offsets: number[] } {
  let text = '';
  const offsets: number[] = [];
  for (const piece of pieces.filter(({ type }) => type !== 'markup')) {
    const from = piece.from + (piece.type === 'cdata' ? CDATA_START.length : 0);
    const raw = source.slice(from, piece.to - (piece.type === 'cdata' ? CDATA_END.length : 0));
    const decoded = piece.type === 'entity' ? decodeXML(raw) : raw;
    text += decoded;
    for (let index = 0; index < decoded.length; index++) offsets.push(from + index);
  }
  return { text, offsets };
}
