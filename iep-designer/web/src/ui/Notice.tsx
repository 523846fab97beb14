import { CircleAlert, CircleCheck, Info, LoaderCircle, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { sentence } from './format';

const ICONS = { good: CircleCheck, info: Info, warn: TriangleAlert, bad: CircleAlert };

export type Tone = keyof typeof ICONS;

export function ToneIcon({ tone }: { tone: Tone }) {
  const Icon = ICONS[tone];
  return <Icon size={15} className={`tone-icon ${tone}`} />;
}

export function Notice({ tone, action, children }: { tone: Tone; action?: ReactNode; children: ReactNode }) {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <ToneIcon tone={tone} />
      <div className="notice-text">{typeof children === 'string' ? sentence(children) : children}</div>
      {action}
    </div>
  );
}

/** Stands where there is nothing to show yet, and says how to get something. */
export function Empty({ children }: { children: ReactNode }) {
  return <div className="empty">{children}</div>;
}

export function Busy({ children }: { children: string }) {
  return (
    <p className="busy" role="status">
      <LoaderCircle size={15} className="spin" /> {children}…
    </p>
  );
}
