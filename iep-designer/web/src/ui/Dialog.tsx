import { X } from 'lucide-react';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { Button, IconButton } from './Button';
import { classes } from './format';

interface Props {
  title: string;
  wide?: boolean;
  /** The buttons beside the one that dismisses it. One of type `submit` answers to Enter. */
  actions?: ReactNode;
  dismissal?: string;
  onSubmit?: () => void;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, wide, actions, dismissal = 'Cancel', onSubmit, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('.dialog-body :is(input, textarea), [type=submit]')?.focus();
  }, []);
  return (
    <dialog ref={dialog} className={classes('dialog', wide && 'wide')} aria-labelledby={heading} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.();
        }}
      >
        <header>
          <h2 id={heading}>{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </header>
        <div className="dialog-body">{children}</div>
        {actions && (
          <footer>
            <Button onClick={onClose}>{dismissal}</Button>
            {actions}
          </footer>
        )}
      </form>
    </dialog>
  );
}
