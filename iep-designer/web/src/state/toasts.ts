import { create } from 'zustand';
import { messageOf } from '../api/client';

interface Toast {
  tone: 'good' | 'bad';
  text: string;
}

export const useToast = create<{ toast: Toast | null }>(() => ({ toast: null }));

export function tell(text: string): void {
  useToast.setState({ toast: { tone: 'good', text } });
}

export function complain(error: unknown): void {
  useToast.setState({ toast: { tone: 'bad', text: messageOf(error) } });
}
