import type { Row } from '../api/types';
import { askWhy, type Source } from './debugging';

export function WhyButton({ source, row }: { source: Source; row: Row }) {
  return (
    <button type="button" className="link" onClick={() => askWhy(source, row)}>
      Why?
    </button>
  );
}
