import type { LucideIcon } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { Button } from './Button';

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  disabled?: boolean;
  run: () => void;
}

export function Menu({ label, items, children }: { label: string; items: MenuItem[]; children: ReactNode }) {
  const id = useId();
  const [corner, setCorner] = useState({ top: 0, right: 0 });
  return (
    <>
      <Button
        look="quiet"
        aria-label={label}
        title={label}
        popoverTarget={id}
        onClick={({ currentTarget }) => {
          const { bottom, right } = currentTarget.getBoundingClientRect();
          setCorner({ top: bottom + 4, right: innerWidth - right });
        }}
      >
        {children}
      </Button>
      <div id={id} popover="auto" className="menu" style={corner}>
        {items.map(({ label: text, icon, disabled, run }) => (
          <Button
            key={text}
            look="quiet"
            icon={icon}
            disabled={disabled}
            popoverTarget={id}
            popoverTargetAction="hide"
            onClick={run}
          >
            {text}
          </Button>
        ))}
      </div>
    </>
  );
}
