import { SunMoon } from 'lucide-react';
import type { ReactNode } from 'react';
import logo from '../logo.svg';
import { toggleTheme } from '../state/preferences';
import { IconButton } from '../ui/Button';

export function TopBar({ children }: { children?: ReactNode }) {
  return (
    <header className="top-bar">
      <a className="brand" href="#" title="All projects">
        <img src={logo} alt="" width={22} height={22} />
        Carousel
      </a>
      {children ?? <span className="spacer" />}
      <IconButton icon={SunMoon} label="Switch between light and dark" onClick={toggleTheme} />
    </header>
  );
}
