import type { ReactNode } from 'react';
import { compact } from './format';

interface Props<T> {
  label: string;
  look?: 'tabs' | 'segments';
  tabs: { value: T; content: ReactNode }[];
  chosen: T | null;
  onChoose: (value: T) => void;
}

export function Tabs<T extends string | number>({ label, look = 'tabs', tabs, chosen, onChoose }: Props<T>) {
  return (
    <div className={look} role="tablist" aria-label={label}>
      {tabs.map(({ value, content }) => (
        <button key={value} type="button" role="tab" aria-selected={value === chosen} onClick={() => onChoose(value)}>
          {content}
        </button>
      ))}
    </div>
  );
}

export function CountedTab({ label, count }: { label: string; count: number }) {
  return (
    <>
      {label} <span className="muted">{compact(count)}</span>
    </>
  );
}
