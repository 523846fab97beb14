// Which boxes may be wired together. The engine has the last word; these rules let the canvas answer at once.
import type { OperatorForm } from '../api/types';
import { words } from '../xml/tree';
import type { Box, Diagram, OperatorBox, Wire } from './diagram';
import { feeds } from './layout';

export type Verdict = { role: Wire['role'] } | { refusal: string };

const BRIDGES = {
  stream: 'Put a window, such as a time window, between them.',
  relation: 'Put an insert stream or a delete stream between them.',
  table: 'A table drives nothing: only an operator with a query can consult it.',
};

/** @param wanted the role, if the user has said which */
export function judge(diagram: Diagram, source: Box, target: Box, wanted?: 'input' | 'lookup'): Verdict {
  if (source.id === target.id) return { refusal: 'A box cannot feed itself.' };
  const verdict = judgeKinds(source, target, wanted);
  if ('refusal' in verdict) return verdict;
  if (diagram.wires.some((wire) => wire.source === source.id && wire.target === target.id)) {
    return { refusal: `${nameOf(source)} is connected to ${nameOf(target)} already.` };
  }
  const strict = diagram.wires.filter((wire) => wire.kind !== 'table' && wire.role !== 'route');
  const throughTable = verdict.role === 'table' || (source.type === 'operator' && source.form?.gives === 'table');
  if (!throughTable && feeds(strict, target.id, source.id)) {
    return { refusal: `${nameOf(target)} feeds ${nameOf(source)}, and a graph may loop only through a table.` };
  }
  return verdict;
}

export function nameOf(box: Box): string {
  return box.type === 'operator' ? box.name : (box.form?.title ?? 'The route');
}

export function hasLookups(form: OperatorForm): boolean {
  return form.options.some((option) => option.name === 'lookup');
}

function judgeKinds(source: Box, target: Box, wanted?: 'input' | 'lookup'): Verdict {
  if (source.type === 'end') {
    if (source.direction === 'out') return { refusal: `${nameOf(source)} sends rows away, and gives none.` };
    return target.type === 'operator' && target.form?.receives
      ? { role: 'route' }
      : { refusal: 'Events from outside enter a graph at an input stream.' };
  }
  if (target.type === 'end') {
    if (target.direction === 'in') return { refusal: `${nameOf(target)} brings events in, and takes none.` };
    return source.form?.gives === 'table'
      ? { refusal: `${source.name} is a table, which emits nothing.` }
      : { role: 'route' };
  }
  return judgeOperators(source, target, wanted);
}

function judgeOperators(source: OperatorBox, target: OperatorBox, wanted?: 'input' | 'lookup'): Verdict {
  if (!source.form || !target.form) return { refusal: 'One of them is of no known type.' };
  const { gives } = source.form;
  const { takes } = target.form;
  if (target.form.tableUse === 'reads') {
    return source.form.tableUse === 'saves'
      ? { role: 'table' }
      : { refusal: `${target.name} reads a table. Save the events with a save stream, and connect that.` };
  }
  if (!takes) return { refusal: `${target.name} is a source, which no other operator drives.` };

  const consults = hasLookups(target.form);
  const fits = gives === takes.kind;
  const full = !takes.several && words(target.element, 'input').length > 0;
  if (consults && (wanted === 'lookup' || (!wanted && gives !== 'stream' && (!fits || full)))) {
    return gives === 'stream'
      ? {
          refusal: `${source.name} is a stream, which holds no rows to look up. Keep its events in a window or a table.`,
        }
      : { role: 'lookup' };
  }
  if (!fits) {
    return { refusal: `${target.name} takes a ${takes.kind}, but ${source.name} is a ${gives}. ${BRIDGES[gives]}` };
  }
  if (full) {
    const join = takes.kind === 'stream' ? 'merge' : 'union all';
    return { refusal: `${target.name} takes one input, and has one. Remove that wire, or join both with a ${join}.` };
  }
  return { role: 'input' };
}
