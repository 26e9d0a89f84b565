import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { BedrockRuntimeClient, type BedrockRuntimeClientConfig } from '@aws-sdk/client-bedrock-runtime';
import { LRUCache } from 'lru-cache';
import type { AwsIdentity, Endpoint } from '../endpoint.js';
import type { Authorize, HttpCall } from '../http-call.js';

interface SdkRequest {
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  headers: Record<string, string>;
  body: string | Uint8Array;
}

/** Clients that send nothing. Each finds its credentials once, and renews them when they run out. */
const identities = new LRUCache<string, BedrockRuntimeClient>({
  max: 10,
  memoMethod: (key) => new BedrockRuntimeClient(JSON.parse(key) as AwsIdentity),
});

function configOf(aws: AwsIdentity): BedrockRuntimeClient['config'] {
  return identities.memo(JSON.stringify(aws)).config;
}

/** Signs a request to one of the addresses at which Bedrock speaks another maker's API. */
export function bedrockSigner(aws: AwsIdentity): Authorize {
  return async ({ protocol, host, hostname, pathname, searchParams }, body) => {
    const query = Object.fromEntries(searchParams);
    const request = { method: 'POST', protocol, hostname, path: pathname, query, headers: { host }, body };
    const signingService = hostname.startsWith('bedrock-mantle.') ? 'bedrock-mantle' : 'bedrock';
    const signer = await configOf(aws).signer();
    return (await signer.sign(request, { signingService, signingRegion: aws.region })).headers;
  };
}

/** A client for one call. It signs with the AWS identity, unless the provider has a Bedrock API key. */
export function bedrockClient({ baseUrl, apiKey }: Endpoint, aws: AwsIdentity, http: HttpCall): BedrockRuntimeClient {
  const authority: BedrockRuntimeClientConfig =
    apiKey === null
      ? { authSchemePreference: ['sigv4'], credentials: configOf(aws).credentials }
      : { authSchemePreference: ['httpBearerAuth'], token: { token: apiKey } };
  async function handle({ protocol, hostname, port, path, headers, body }: SdkRequest): Promise<{ response: object }> {
    const reply = await http.post(`${protocol}//${hostname}${port ? `:${port}` : ''}${path}`, headers, body);
    const stream = reply.body ? Readable.fromWeb(reply.body as ReadableStream) : Readable.from([]);
    return { response: { statusCode: reply.status, headers: Object.fromEntries(reply.headers), body: stream } };
  }
  return new BedrockRuntimeClient({
    ...authority,
    region: aws.region,
    endpoint: baseUrl,
    maxAttempts: 1,
    requestHandler: { handle },
  });
}
