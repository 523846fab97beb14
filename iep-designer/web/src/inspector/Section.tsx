import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../ui/Button';

export function Heading({ icon, title, onRemove }: { icon?: ReactNode; title: string; onRemove?: () => void }) {
  return (
    <header className="inspector-heading">
      {icon}
      <h2>{title}</h2>
      {onRemove && <IconButton icon={Trash2} label="Remove" onClick={onRemove} />}
    </header>
  );
}

export function Section({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="section">
      <header>
        <h3>{title}</h3>
        {tools}
      </header>
      {children}
    </section>
  );
}
