interface Props {
  label: string;
  /** It lies on the left or the top edge of the pane that it sizes. */
  edge: 'left' | 'top';
  size: number;
  min: number;
  onResize: (size: number) => void;
}

const KEY_STEPS: Partial<Record<string, number>> = { ArrowLeft: 24, ArrowUp: 24, ArrowRight: -24, ArrowDown: -24 };

export function Splitter({ label, edge, size, min, onResize }: Props) {
  const resize = (wanted: number) =>
    onResize(Math.round(Math.max(min, Math.min(wanted, 0.7 * (edge === 'left' ? innerWidth : innerHeight)))));
  return (
    <div
      className={`splitter ${edge}`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={edge === 'left' ? 'vertical' : 'horizontal'}
      aria-valuenow={size}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        const pane = currentTarget.hasPointerCapture(pointerId) && currentTarget.parentElement?.getBoundingClientRect();
        if (pane) resize(edge === 'left' ? pane.right - clientX : pane.bottom - clientY);
      }}
      onKeyDown={({ key }) => resize(size + (KEY_STEPS[key] ?? 0))}
    />
  );
}
