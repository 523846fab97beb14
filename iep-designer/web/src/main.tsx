import '@xyflow/react/dist/base.css';
import 'uplot/dist/uPlot.min.css';
import './styles/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/App';
import { followTheme } from './state/preferences';
import { signInFromLink } from './state/session';

followTheme();
signInFromLink();
addEventListener('hashchange', signInFromLink);

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
