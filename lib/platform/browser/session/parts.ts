import type { SiteHost } from '../../sites/site-host.js';
import type { SessionProxy } from '../network/session-proxy.js';
import type { SiteServer } from '../network/site-server.js';
import type { PageLog } from './page-log.js';
import type { Tabs, Viewport } from './tabs.js';

/** What one session is made of. */
export interface SessionParts {
  tabs: Tabs;
  /** The one that the session began with. */
  viewport: Viewport;
  log: PageLog;
  host: SiteHost;
  server: SiteServer;
  proxy: SessionProxy;
  /** Throws if something of ours has failed, such as the store, so that no page that it spoiled is ever looked at. */
  checkFaults: () => void;
  /** Called when a page's first scripts have run, and what is left of its load is mostly waiting. */
  onParsed: () => void;
}
