import type { Column } from '../api/types';
import { quoted } from '../model/sqlNames';

interface Props {
  label: string;
  columns: Column[];
  /** With it, a column can be clicked or dragged into a query. */
  onChoose?: (text: string) => void;
}

export function ColumnList({ label, columns, onChoose }: Props) {
  return (
    <ul className="chips" aria-label={label}>
      {columns.map(({ name, type }) => {
        const content = (
          <>
            {name} <small>{type}</small>
          </>
        );
        return (
          <li key={name}>
            {onChoose ? (
              <button
                type="button"
                className="chip"
                title="Click it, or drag it into the query"
                tabIndex={-1}
                draggable
                onDragStart={(event) => event.dataTransfer.setData('text/plain', quoted(name))}
                onClick={() => onChoose(quoted(name))}
              >
                {content}
              </button>
            ) : (
              <span className="chip">{content}</span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
