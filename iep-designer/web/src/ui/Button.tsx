import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { classes } from './format';

interface Props extends ComponentProps<'button'> {
  icon?: LucideIcon;
  look?: 'plain' | 'primary' | 'danger' | 'quiet';
  busy?: boolean;
}

export function Button({ icon, look = 'plain', busy, disabled, children, ...rest }: Props) {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button type="button" className={classes('button', look)} disabled={busy === true || disabled} {...rest}>
      {Icon && <Icon size={15} className={classes(busy && 'spin')} />}
      {children}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" className="button quiet icon" aria-label={label} title={label} {...rest}>
      <Icon size={16} />
    </button>
  );
}
