import { X } from 'lucide-react';
import { useEffect } from 'react';
import { useToast } from '../state/toasts';
import { IconButton } from './Button';
import { Notice } from './Notice';

const SHOWN_MS = { good: 4000, bad: 10_000 };

function dismiss() {
  useToast.setState({ toast: null });
}

export function Toast() {
  const toast = useToast((state) => state.toast);
  useEffect(() => {
    const timer = toast ? setTimeout(dismiss, SHOWN_MS[toast.tone]) : undefined;
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    toast && (
      <div className="toast">
        <Notice tone={toast.tone} action={<IconButton icon={X} label="Dismiss" onClick={dismiss} />}>
          {toast.text}
        </Notice>
      </div>
    )
  );
}
