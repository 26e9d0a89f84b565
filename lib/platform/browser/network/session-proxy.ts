import { once } from 'node:events';
import {
  createServer,
  request as httpRequest,
  type IncomingMessage,
  type Server,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { pipeline, type Duplex } from 'node:stream';
import { connectTo, type Gate } from './gate.js';
import { SITE_ORIGIN, type SiteServer } from './site-server.js';

const MAX_CONNECTIONS = 256;
/** A host that takes a connection and then says nothing would hold a page up for ever. */
const MAX_SILENCE_MS = 30_000;
const MAX_REFUSED_HOSTS = 1_000;

/** All that one session's pages, workers and sockets ask for passes through here: the site, or what the gate allows. */
export class SessionProxy {
  /** Bytes received from other hosts. */
  foreignBytes = 0;
  private isCutOff = false;
  private readonly refusals = new Map<string, string>();
  private readonly sockets = new Set<Duplex>();
  private readonly server: Server = createServer({ maxHeaderSize: 2 ** 20, keepAliveTimeout: 0 });

  constructor(
    private readonly site: SiteServer,
    private readonly gate: Gate,
  ) {
    this.server.maxConnections = MAX_CONNECTIONS;
    this.server.on('connection', (socket) => this.hold(socket));
    // A dropped connection is how the page learns of a refusal or a failure, and the page's log reports it.
    this.server.on(
      'request',
      (request, response) => void this.forward(request, response).catch(() => response.destroy()),
    );
    this.server.on(
      'connect',
      (request, client) =>
        void this.tunnel(request, client).catch(() => client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n')),
    );
  }

  /** Resolves to the proxy's address. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Why we refused `url`, if we did. */
  refusalOf(url: string): string | undefined {
    if (url.startsWith('file:')) return 'local files are never reachable';
    if (!URL.canParse(url) || new URL(url).origin === SITE_ORIGIN) return undefined;
    return this.refusals.get(new URL(url).hostname);
  }

  /** Answers nothing more, but keeps its port, which a page that still runs would otherwise find in another session's use. */
  cutOff(): void {
    this.isCutOff = true;
    for (const socket of this.sockets) socket.destroy();
  }

  close(): void {
    this.cutOff();
    this.server.close();
  }

  private hold(socket: Duplex): void {
    this.sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => this.sockets.delete(socket));
    if (this.isCutOff) socket.destroy();
  }

  private async reach({ hostname, port }: URL): Promise<Socket> {
    const ruling = await this.gate(hostname);
    if ('refused' in ruling) {
      if (this.refusals.size < MAX_REFUSED_HOSTS) this.refusals.set(hostname, ruling.refused);
      throw new Error(ruling.refused);
    }
    const socket = await connectTo(ruling.allowed, Number(port || 80));
    this.hold(socket.setTimeout(MAX_SILENCE_MS, () => socket.destroy()));
    return socket;
  }

  private count(stream: Duplex | IncomingMessage): void {
    stream.on('data', (chunk: Buffer) => (this.foreignBytes += chunk.length));
  }

  private async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '');
    if (url.origin === SITE_ORIGIN) return this.site.answer(url, request, response);
    const socket = await this.reach(url);
    const { 'proxy-connection': _, ...headers } = request.headers;
    const onward = httpRequest({
      createConnection: () => socket,
      method: request.method,
      path: url.pathname + url.search,
      headers,
    });
    response.on('close', () => socket.destroy());
    onward.on('error', () => response.destroy());
    request.pipe(onward);
    const [reply] = (await once(onward, 'response')) as [IncomingMessage];
    response.writeHead(reply.statusCode ?? 502, reply.rawHeaders);
    pipeline(reply, response, () => socket.destroy());
    this.count(reply);
  }

  private async tunnel(request: IncomingMessage, client: Duplex): Promise<void> {
    const socket = await this.reach(new URL(`http://${request.url}`));
    client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
    pipeline(client, socket, client, () => socket.destroy());
    this.count(socket);
  }
}
