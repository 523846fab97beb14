import { useState } from 'react';
import { Button } from '../ui/Button';
import type { Property, Value } from './changes';

interface Props {
  property: Property;
  value: Value | undefined;
  busy: boolean;
  onSet: (value: Value) => void;
}

/** It shows what the unit has confirmed, and never what was only asked for. */
export function Control({ property: { name, type, measure, min, max }, value, busy, onSet }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  if (type === 'boolean') {
    return (
      <button
        type="button"
        role="switch"
        className="switch"
        aria-label={name}
        aria-checked={value === true}
        aria-busy={busy}
        onClick={() => busy || onSet(value !== true)}
      />
    );
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (typed !== null) onSet(type === 'number' ? Number(typed) : typed);
        setTyped(null);
      }}
    >
      <input
        aria-label={name}
        {...(type === 'number' && { type, min, max, step: 'any', required: true })}
        value={typed ?? String(value ?? '')}
        onChange={({ target }) => setTyped(target.value)}
      />
      {measure}
      <Button type="submit" busy={busy} disabled={typed === null}>
        Set
      </Button>
    </form>
  );
}
