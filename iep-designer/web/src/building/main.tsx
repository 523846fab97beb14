// The gateway's page, for phones. It is built apart from the designer, and shares only its look.
import 'uplot/dist/uPlot.min.css';
import './building.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BuildingPage } from './BuildingPage';
import { takeTokenFromLink } from './gateway';

takeTokenFromLink();
addEventListener('hashchange', takeTokenFromLink);

createRoot(document.getElementById('page') ?? document.body).render(
  <StrictMode>
    <BuildingPage />
  </StrictMode>,
);
