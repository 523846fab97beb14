import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface Preferences {
  /** Null follows the system. */
  theme: 'light' | 'dark' | null;
  sideWidth: number;
  dockHeight: number;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: null, sideWidth: 420, dockHeight: 280 }), { name: 'carousel.preferences' }),
);

export function toggleTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (usePreferences.getState().theme ?? system) === 'dark' ? 'light' : 'dark';
  usePreferences.setState({ theme: next === system ? null : next });
}

export function followTheme(): void {
  const apply = ({ theme }: Preferences) => (document.documentElement.dataset.theme = theme ?? 'system');
  apply(usePreferences.getState());
  usePreferences.subscribe(apply);
}
