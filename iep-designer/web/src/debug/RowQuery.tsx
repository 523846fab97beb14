import { useState, type ReactNode } from 'react';
import { operatorId } from '../model/diagram';
import type { Sheet } from '../model/sheet';
import { quoted } from '../model/sqlNames';
import { useChecks } from '../state/checks';

interface Props {
  sheet: Sheet;
  /** Sets its fields apart from those of another on the page. */
  purpose: string;
  lead: string;
  /** The operator to offer until the user picks one. */
  likely?: string | null;
  /** @param button the value of the button that was pressed */
  onSubmit: (operator: string, where: string, button: string | null) => void;
  children: ReactNode;
}

/** Describes rows: an operator, and a condition on its columns. */
export function RowQuery({ sheet, purpose, lead, likely, onSubmit, children }: Props) {
  const [picked, setPicked] = useState<string | null>(null);
  const [where, setWhere] = useState('');
  const emitting = sheet.operators.filter(({ form }) => form?.gives !== 'table').map(({ name }) => name);
  const output = sheet.operators.find(({ element }) => /^(stream|batched|relation)-output$/.test(element.name))?.name;
  const operator = [picked, likely, output].find((name) => emitting.includes(name ?? '')) ?? emitting[0] ?? '';
  const column = useChecks(({ columns }) => columns.get(operatorId(operator))?.[0]);
  return (
    <form
      className="row-query"
      aria-label={purpose}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(operator, where.trim() || 'TRUE', event.nativeEvent.submitter?.getAttribute('value') ?? null);
      }}
    >
      <label className="inline">
        {lead}
        <select value={operator} onChange={({ target }) => setPicked(target.value)}>
          {emitting.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <label className="inline spacer">
        where
        <input
          className="mono"
          spellCheck={false}
          placeholder={column && `${quoted(column.name)} = ${column.type === 'varchar' ? "'…'" : '…'}`}
          value={where}
          onChange={({ target }) => setWhere(target.value)}
        />
      </label>
      {children}
    </form>
  );
}
