import { Search } from 'lucide-react';
import { Fragment, useId, useState, type KeyboardEvent } from 'react';
import type { Part } from '../edits/add';
import { Empty } from '../ui/Notice';
import { PartIcon } from '../ui/PartIcon';
import { Prose } from '../ui/Prose';
import { DRAGGED_PART, flowOf, groupOf, keyOfPart, search, titleOfPart } from './parts';

interface Props {
  parts: Part[];
  label: string;
  autoFocus?: boolean;
  /** Puts the likelier of two equally good matches first. */
  prefers?: (part: Part) => boolean;
  onChoose: (part: Part) => void;
}

/** A list to search, with the help for the entry in hand beneath it. */
export function PartList({ parts, label, autoFocus, prefers = () => true, onChoose }: Props) {
  const id = useId();
  const [query, setQuery] = useState('');
  const [active, setActive] = useState<Part | null>(null);
  const searching = query.trim() !== '';
  const shown = searching
    ? search(
        parts.toSorted((a, b) => Number(prefers(b)) - Number(prefers(a))),
        query,
      )
    : parts;
  const current = shown.find((part) => part === active) ?? (searching ? shown[0] : undefined);
  const idOf = (part: Part) => `${id}-${keyOfPart(part)}`;

  function choose(part: Part) {
    setQuery('');
    setActive(null);
    onChoose(part);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Enter' && current) choose(current);
    if (event.key === 'Escape') setQuery('');
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && shown.at(current ? (shown.indexOf(current) + step) % shown.length : Math.min(step, 0));
    if (!next) return;
    event.preventDefault();
    setActive(next);
    document.getElementById(idOf(next))?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <div className="part-list">
      <label className="search">
        <Search size={14} />
        <input
          role="combobox"
          aria-label={label}
          aria-expanded
          aria-controls={id}
          aria-activedescendant={current && idOf(current)}
          placeholder={label}
          autoFocus={autoFocus}
          spellCheck={false}
          value={query}
          onChange={(event) => {
            setQuery(event.target.value);
            setActive(null);
          }}
          onKeyDown={onKeyDown}
        />
      </label>
      <div
        id={id}
        className="parts"
        role="listbox"
        aria-label="Operators and bindings"
        tabIndex={-1}
        onMouseLeave={() => setActive(null)}
      >
        {shown.map((part, index) => (
          <Fragment key={keyOfPart(part)}>
            {!searching && shown.findIndex((other) => groupOf(other) === groupOf(part)) === index && (
              <h3>{groupOf(part)}</h3>
            )}
            <div
              id={idOf(part)}
              className="part"
              role="option"
              aria-selected={part === current}
              draggable
              onDragStart={(event) => event.dataTransfer.setData(DRAGGED_PART, keyOfPart(part))}
              onDragEnd={() => setQuery('')}
              onMouseMove={() => setActive(part)}
              onClick={() => choose(part)}
            >
              <PartIcon form={part} />
              {titleOfPart(part)}
              {searching && 'direction' in part && <small className="muted">{part.direction}</small>}
            </div>
          </Fragment>
        ))}
        {shown.length === 0 && <Empty>Nothing matches.</Empty>}
      </div>
      {current && (
        <div className="part-help">
          <strong>{flowOf(current)}</strong>
          <p>
            <Prose text={current.help} />
          </p>
        </div>
      )}
    </div>
  );
}
