import type { RouteStatus } from '../api/types';
import { plainAddress } from '../model/address';
import { classes, exact, sentence } from './format';

/** @param short leaves out the addresses */
export function RouteTable({ routes, short }: { routes: RouteStatus[]; short?: boolean }) {
  return (
    <table className="rows" aria-label="Routes">
      <thead>
        <tr>
          {!short && <th>From</th>}
          {!short && <th>To</th>}
          <th className="number">Delivered</th>
          <th className="number">Waiting</th>
          <th className="number">Set aside</th>
          <th className="filler">Health</th>
        </tr>
      </thead>
      <tbody>
        {routes.map(({ from, to, delivered, waiting, setAside, trouble }) => (
          <tr key={`${from} ${to}`}>
            {!short && <td>{plainAddress(from)}</td>}
            {!short && <td>{plainAddress(to)}</td>}
            <td className="number">{exact(delivered)}</td>
            <td className="number">{exact(waiting)}</td>
            <td className="number">{exact(setAside)}</td>
            <td className="filler prose">
              <span className={classes('dot', trouble ? 'bad' : 'good')} /> {trouble ? sentence(trouble) : 'Working'}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
