import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import { sentence } from './format';
import { Prose } from './Prose';

export interface ControlProps {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
  spellCheck: false;
  autoComplete: 'off';
}

interface Props {
  label: string;
  /** Beside the label, such as the value's type. */
  hint?: string;
  help?: string;
  mistakes?: string[];
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, hint, help, mistakes = [], children }: Props) {
  const id = useId();
  return (
    <div className="field">
      <div className="field-head">
        <label htmlFor={id}>{label}</label>
        {hint && <span className="muted">{hint}</span>}
      </div>
      {children({
        id,
        'aria-describedby': `${id}-help`,
        'aria-invalid': mistakes.length > 0,
        spellCheck: false,
        autoComplete: 'off',
      })}
      <div id={`${id}-help`}>
        {mistakes.map((mistake) => (
          <p key={mistake} className="mistake" role="alert">
            {sentence(mistake)}
          </p>
        ))}
        {help && (
          <p className="help">
            <Prose text={help} />
          </p>
        )}
      </div>
    </div>
  );
}

interface LateProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  onCommit: (value: string) => void;
}

/** For a value whose change has wide effects: it counts at Enter or on leaving the field, and Escape takes it back. */
export function LateInput({ value, onCommit, ...rest }: LateProps) {
  const [typed, setTyped] = useState<string | null>(null);
  function commit() {
    setTyped(null);
    if (typed !== null && typed.trim() !== value) onCommit(typed.trim());
  }
  return (
    <input
      {...rest}
      data-pending={typed === null ? undefined : true}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={commit}
      onKeyDown={(event) => {
        if (event.key === 'Enter') commit();
        if (event.key === 'Escape' && typed !== null) {
          event.preventDefault();
          setTyped(null);
        }
      }}
    />
  );
}
