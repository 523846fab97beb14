import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface Session {
  token: string | null;
  /** Whether the server turned the last token down. */
  rejected: boolean;
}

export const useSession = create<Session>()(
  persist((): Session => ({ token: null, rejected: false }), {
    name: 'carousel.session',
    partialize: ({ token }) => ({ token }),
  }),
);

export function signIn(token: string): void {
  useSession.setState({ token, rejected: false });
}

/** @param refused the token that failed, which a late answer must not confuse with a newer one */
export function signOut(refused: string | null): void {
  if (useSession.getState().token === refused) useSession.setState({ token: null, rejected: true });
}

/** The token in a link, or the text itself if it is one. */
export function tokenIn(text: string): string | null {
  return /(?:^|#token=)(\w+)$/.exec(text.trim())?.[1] ?? null;
}

/** Takes the token out of the address bar, so that it is not bookmarked or shared. */
export function signInFromLink(): void {
  const token = location.hash.startsWith('#token=') ? tokenIn(location.hash) : null;
  if (token === null) return;
  history.replaceState(null, '', location.pathname);
  signIn(token);
}
