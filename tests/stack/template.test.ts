import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CompositeEngine, TemplateContent } from '@aws/cloudformation-validate';
import validateAsl from 'asl-validator';
import { App, Stack } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { packageFile } from '../../lib/core/package-files.js';
import { storedDefinitions } from '../../lib/local/stored-definitions.js';
import { Iwb, type IwbProps } from '../../lib/stack/iwb.js';
import { DEFINITIONS_FILE } from '../../lib/stack/state-machines/definitions.js';
import { arn, constructIdOf, definitionsOf, deploy, readTemplate, resourcesOf } from './hosted/deployment.js';
import { allows } from './hosted/iam.js';
import { SUPPRESSIONS } from './nag-suppressions.js';

const outdir = mkdtempSync(join(tmpdir(), 'iwb-synth-'));
afterAll(() => rmSync(outdir, { recursive: true }));

// CDK's own validation only warns, and a test below runs the same engine.
vi.stubEnv('CDK_VALIDATION', 'false');
// Assets are bundled in bundled-assets.test.ts.
const newApp = () =>
  new App({ outdir, context: { 'aws:cdk:bundling-stacks': [], 'aws:cdk:enable-path-metadata': true } });
const app = newApp();
const first = new Stack(app, 'First');
new Iwb(first, 'Default', { alarmEmail: 'team@example.com' });
new Iwb(new Stack(app, 'Second'), 'Default', { bedrock: true });
app.synth();
const template = readTemplate(outdir, 'First');
const { functions, machineStatements } = deploy(template);
const propertiesOf = (type: string) => resourcesOf(template, type).map(([, resource]) => resource.Properties);

describe('the synthesized stack', () => {
  it('holds the very state machines that the local stack runs', async () => {
    expect(Object.keys(definitionsOf(template))).toEqual(['Episode', 'Interaction2Code', 'Authoring', 'Sweep']);
    expect(await storedDefinitions()).toEqual(definitionsOf(template));
  });

  it('has a current copy of them for `npm start`, which `npx vitest run template --update` writes', async () => {
    const { hash } = JSON.parse(readFileSync(packageFile(DEFINITIONS_FILE), 'utf8'));
    const copy = `${JSON.stringify({ hash, definitions: definitionsOf(template) }, null, 2)}\n`;
    await expect(copy).toMatchFileSnapshot(packageFile('scripts', 'state-machines.json'));
  });

  it.each(['Episode', 'Interaction2Code', 'Authoring', 'Sweep'])(
    'passes asl-validator with its %s state machine',
    (id) => {
      const text = JSON.stringify(definitionsOf(template)[id]).replace(
        /"Resource":"(\w+)"/g,
        `"Resource":"${arn('lambda', 'function:$1')}"`,
      );
      const { isValid, errorsText } = validateAsl(JSON.parse(text));
      expect(isValid ? '' : errorsText('\n')).toBe('');
    },
  );

  it('uses a restored table and kept buckets in place of its own, and changes no other id', () => {
    const restoring = newApp();
    const kept = { tableName: 'restored', dataBucketName: 'kept-data', sitesBucketName: 'kept-sites' };
    new Iwb(new Stack(restoring, 'First'), 'Default', { alarmEmail: 'team@example.com', ...kept });
    const restored = restoring.synth().getStackByName('First').template;
    const gone = Object.keys(template.Resources).filter((id) => !(id in restored.Resources));
    expect(gone.map((id) => id.slice(0, -8)).sort()).toEqual(
      ['Data', 'DataPolicy', 'Sites', 'SitesPolicy', 'Table'].map((id) => `Storage${id}`),
    );
    const { variables, statements } = deploy(restored).functions.Api!;
    expect(variables).toMatchObject({
      IWB_TABLE: 'restored',
      IWB_DATA_BUCKET: 'kept-data',
      IWB_SITES_BUCKET: 'kept-sites',
    });
    expect(allows(statements, { action: 'dynamodb:Query', resource: arn('dynamodb', 'table/restored') })).toBe(true);
    expect(allows(statements, { action: 's3:GetObject', resource: 'arn:aws:s3:::kept-data/runs/a' })).toBe(true);
  });

  it("passes CloudFormation's validation", () => {
    const engine = new CompositeEngine();
    try {
      const { diagnostics } = engine.validateTemplate(new TemplateContent(JSON.stringify(template), 'First.json'));
      // W3005 is a DependsOn that repeats a reference, which CDK writes for every role.
      const findings = diagnostics.filter(
        ({ severity, ruleId }) => !['INFO', 'DEBUG'].includes(severity) && ruleId !== 'W3005',
      );
      expect(findings.map(({ severity, ruleId, message }) => `${severity} ${ruleId} ${message}`)).toEqual([]);
    } finally {
      engine.free();
    }
  });

  it('passes cdk-nag but for the listed suppressions, each of which is needed', () => {
    const findings = new AwsSolutionsChecks(app)
      .validateScope(first)
      .violations.flatMap(({ ruleName, violatingResources }) =>
        violatingResources.map((resource) => ({ rule: ruleName, path: resource.constructPath ?? '' })),
      );
    const covers = (each: (typeof SUPPRESSIONS)[number], { rule, path }: (typeof findings)[number]) =>
      each.rule.test(rule) && each.path.test(path);
    expect(
      findings
        .filter((finding) => !SUPPRESSIONS.some((each) => covers(each, finding)))
        .map(({ rule, path }) => `${rule} ${path}`),
    ).toEqual([]);
    expect(SUPPRESSIONS.filter((each) => !findings.some((finding) => covers(each, finding)))).toEqual([]);
  });

  it('keeps the table and the buckets when it is destroyed, and no bucket is public', () => {
    const stores = [...resourcesOf(template, 'AWS::DynamoDB::Table'), ...resourcesOf(template, 'AWS::S3::Bucket')];
    expect(stores.map(([, each]) => [each.DeletionPolicy, each.UpdateReplacePolicy])).toEqual(
      Array(4).fill(['RetainExceptOnCreate', 'Retain']),
    );
    const blocks = propertiesOf('AWS::S3::Bucket').flatMap((each) =>
      Object.values(each.PublicAccessBlockConfiguration),
    );
    expect(blocks).toEqual(Array(12).fill(true));
  });

  it('never renames its stores, since CloudFormation would then make new, empty ones', () => {
    const stores = [...resourcesOf(template, 'AWS::DynamoDB::Table'), ...resourcesOf(template, 'AWS::S3::Bucket')];
    expect(stores.map(([logicalId]) => logicalId)).toEqual([
      'StorageTableB43FDCE7',
      'StorageData6BB23F4E',
      'StorageSites044FDAC9',
      'StorageCacheEC0123D0',
    ]);
  });

  it("keeps what else holds state: its addresses, running executions, alarms' subscribers and providers' keys", () => {
    const logicalIds = (type: string) => resourcesOf(template, type).map(([logicalId]) => logicalId);
    const types = ['AWS::ApiGatewayV2::Api', 'AWS::StepFunctions::StateMachine', 'AWS::SNS::Topic'];
    expect(types.flatMap(logicalIds)).toEqual(
      expect.arrayContaining([
        'SitesHttp2D3F8CBD',
        'ApiHttp17514DA7',
        'MachinesEpisodeC567DD8E',
        'MachinesInteraction2Code507C80B1',
        'MachinesSweepCC049820',
        'AlarmsTopic3A2DFEBA',
      ]),
    );
    expect(template).toMatchObject({ Outputs: { SecretsPath: { Value: '/iwb/First/5f722af1/' } } });
  });

  it('asks for nothing that a new account lacks, and keeps no log for ever', () => {
    for (const each of propertiesOf('AWS::Lambda::Function')) {
      expect(each).toMatchObject({
        Runtime: 'nodejs24.x',
        Architectures: ['x86_64'],
        LoggingConfig: { LogGroup: expect.anything() },
      });
      expect(each.MemorySize).toBeLessThanOrEqual(3008);
      expect([each.ReservedConcurrentExecutions, each.VpcConfig]).toEqual([undefined, undefined]);
    }
    expect(new Set(propertiesOf('AWS::Logs::LogGroup').map((each) => each.RetentionInDays))).toEqual(new Set([30]));
  });

  it('shares no name, export or secret with a second stack in the account', () => {
    const second = readTemplate(outdir, 'Second');
    expect(JSON.stringify(second)).not.toMatch(
      /"(Bucket|Table|Role|LogGroup|StateMachine|Topic|Alarm)Name":"|"FunctionName":"|"Export"/,
    );
    const theirs = deploy(second).functions.Api!.variables.IWB_SECRETS_PATH;
    const read = { action: 'ssm:GetParameter', resource: arn('ssm', `parameter${theirs}key`) };
    expect([allows(functions.Api!.statements, read), allows(deploy(second).functions.Api!.statements, read)]).toEqual([
      false,
      true,
    ]);
  });

  it('has an entry in docs/operations.md for each alarm', () => {
    const manual = readFileSync(packageFile('docs/operations.md'), 'utf8');
    const alarms = resourcesOf(template, 'AWS::CloudWatch::Alarm').map(([, alarm]) => constructIdOf(alarm));
    expect(alarms).toContain('EpisodeFailed');
    expect(alarms.filter((id) => !manual.includes(`\`${id}\``))).toEqual([]);
  });

  it.each<[IwbProps, string]>([
    [{ logRetentionDays: 10 }, 'logRetentionDays is 10; expected one of 1, 3, 5, 7, 14, 30'],
    [{ requestsPerSecond: Number('many') }, 'requestsPerSecond is NaN; expected a whole number'],
    [{ alarmEmail: 'team' }, 'alarmEmail is "team"; expected an email address'],
    [{ npmRegistry: 'https://me:secret@npm.example.com' }, 'npmRegistry is "https://…@npm.example.com"'],
  ])('refuses %o at synth', (props, message) => {
    expect(() => new Iwb(new Stack(newApp(), 'Bad'), 'Iwb', props)).toThrow(message);
  });
});

describe('the roles', () => {
  const whoMay = (action: string, resource: string, ...partitions: string[]) =>
    Object.values(functions)
      .filter(({ statements }) => allows(statements, { action, resource, partitions }))
      .map(({ id }) => id)
      .toSorted();
  const table = arn('dynamodb', 'table/Table');

  it('reach Bedrock only when the stack is asked to, and only where models are called', () => {
    expect(JSON.stringify(template)).not.toMatch(/bedrock/i);
    const all = Object.values(deploy(readTemplate(outdir, 'Second')).functions);
    const call = {
      action: 'bedrock:InvokeModelWithResponseStream',
      resource: 'arn:aws:bedrock:eu-west-1::foundation-model/m',
    };
    const granted = all.filter(({ statements }) => allows(statements, call));
    expect(granted.map(({ id }) => id)).toContain('Decide');
    expect(granted).toEqual(all.filter(({ variables }) => variables.IWB_SECRETS_PATH));
    expect(granted).toEqual(all.filter(({ variables }) => variables.IWB_BEDROCK));
  });

  it('let the sandbox do nothing but write its own log', () => {
    expect(functions.Sandbox).toMatchObject({
      statements: [
        { actions: ['logs:CreateLogStream', 'logs:PutLogEvents'], resources: [arn('logs', 'log-group:SandboxLog:*')] },
      ],
    });
    expect(functions.Sandbox!.variables).toEqual({});
    expect(propertiesOf('AWS::IAM::Role').filter((role) => role.ManagedPolicyArns ?? role.Policies)).toEqual([]);
  });

  it('grant no action on everything but the return of a task token', () => {
    const statements = [
      ...Object.values(functions).map((each) => each.statements),
      ...Object.values(machineStatements),
    ].flat();
    const unbounded = statements.filter(({ resources }) => resources.includes('*')).flatMap(({ actions }) => actions);
    expect(new Set(unbounded)).toEqual(new Set(['states:SendTaskSuccess']));
  });

  it("keep keys and providers out of the steps' reach", () => {
    expect(whoMay('dynamodb:PutItem', table, 'keys')).toEqual(['Api', 'OwnerKey']);
    expect(whoMay('dynamodb:Query', table, 'keys')).toEqual(['Api', 'OwnerKey']);
    expect(whoMay('dynamodb:PutItem', table, 'providers')).toEqual(['Api']);
    const secret = arn('ssm', `parameter${functions.Api!.variables.IWB_SECRETS_PATH}key`);
    expect(whoMay('ssm:PutParameter', secret)).toEqual(['Api']);
    expect(whoMay('ssm:GetParameter', secret)).toEqual([
      'Analyse',
      'Api',
      'Decide',
      'Generate',
      'Grade',
      'Persona',
      'Verify',
      'Write',
    ]);
    expect(whoMay('s3:PutObject', 'arn:aws:s3:::Cache/trees/a')).toEqual(['Build']);
    expect(whoMay('s3:PutObject', 'arn:aws:s3:::Cache/clip/a')).toEqual(['Build', 'Score']);
    expect(whoMay('s3:DeleteObject', 'arn:aws:s3:::Data/runs/a')).toEqual(['Api']);
  });

  it('let nothing in the stack, and no service, invoke the owner-key function', () => {
    const call = { action: 'lambda:InvokeFunction', resource: arn('lambda', 'function:OwnerKey') };
    expect(whoMay(call.action, call.resource)).toEqual([]);
    expect(Object.values(machineStatements).some((statements) => allows(statements, call))).toBe(false);
    const triggered = propertiesOf('AWS::Lambda::Permission').map(
      ({ FunctionName }) => template.Resources[FunctionName['Fn::GetAtt'][0]],
    );
    expect(triggered.map(constructIdOf).toSorted()).toEqual(['Api', 'Sites']);
  });

  it.each(['Episode', 'Interaction2Code', 'Authoring', 'Sweep'])(
    'let the %s machine invoke each function that it names',
    (id) => {
      const named = [...JSON.stringify(definitionsOf(template)[id]).matchAll(/"(?:Resource|FunctionName)":"(\w+)"/g)];
      const calls = named.map(([, name]) => ({
        action: 'lambda:InvokeFunction',
        resource: arn('lambda', `function:${name}`),
      }));
      expect(calls.length).toBeGreaterThan(1);
      expect(calls.filter((call) => !allows(machineStatements[id]!, call))).toEqual([]);
    },
  );

  it("give the sweep what AWS's guide lists for a Distributed Map and for nested executions", () => {
    const needs: [string[], string[]][] = [
      [
        ['states:StartExecution'],
        ['Sweep', 'Episode', 'Interaction2Code'].map((name) => arn('states', `stateMachine:${name}`)),
      ],
      [
        ['states:DescribeExecution', 'states:StopExecution'],
        ['Sweep:a', 'Sweep/Items:a', 'Episode:a', 'Interaction2Code:a'].map((name) =>
          arn('states', `execution:${name}`),
        ),
      ],
      [
        ['events:PutTargets', 'events:PutRule', 'events:DescribeRule'],
        [arn('events', 'rule/StepFunctionsGetEventsForStepFunctionsExecutionRule')],
      ],
      [['s3:GetObject'], ['arn:aws:s3:::Data/runs/a/sweeps/1.json']],
      [
        ['s3:PutObject', 's3:GetObject', 's3:ListMultipartUploadParts', 's3:AbortMultipartUpload'],
        ['arn:aws:s3:::Cache/map-results/a'],
      ],
    ];
    const calls = needs.flatMap(([actions, resources]) =>
      actions.flatMap((action) => resources.map((resource) => ({ action, resource }))),
    );
    expect(calls.filter((call) => !allows(machineStatements.Sweep!, call))).toEqual([]);
  });
});
