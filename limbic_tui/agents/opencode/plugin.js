// Passes opencode's events to limbic's hook in Claude Code's shape. `limbic uninstall` deletes this file.
import { spawn } from "node:child_process";
import os from "node:os";
import path from "node:path";

const HOOK = SETTINGS.hooks.plugin[0].hooks[0];
const DATABASE = path.join(process.env.XDG_DATA_HOME || path.join(os.homedir(), ".local/share"), "opencode/opencode.db");
const SCRIPTED = process.argv.includes("run"); // `opencode run` has nobody to show a line to
const QUIET_MS = 60_000; // opencode does not say when a session ends, so one that is quiet this long is replayed
const OFFER_MS = 20_000; // a toast is the only line that opencode shows, and an offer takes a while to read

// Any trouble is the same as silence.
const run = (payload) =>
  new Promise((resolve) => {
    let output = "";
    const child = spawn(HOOK.command, HOOK.args, { stdio: ["pipe", "pipe", "ignore"], timeout: HOOK.timeout * 1000 });
    child.on("error", () => resolve("{}")).on("close", () => resolve(output || "{}"));
    child.stdout.on("data", (data) => (output += data));
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  })
    .then((text) => JSON.parse(text))
    .then((answer) => ({ ...answer, ...answer.hookSpecificOutput }))
    .catch(() => ({}));

export const Limbic = async ({ client, directory }) => {
  const created = new Set();
  const sessions = new Map();
  const unread = new Map();

  const show = (answer, duration) => {
    const body = { message: answer.systemMessage, variant: "info", duration };
    if (body.message) client.tui.showToast({ body }).catch(() => {});
    return answer;
  };

  // A subagent is a session of its own, and shares the arms of the session at the top.
  const begin = async (id) => {
    const info = (await client.session.get({ path: { id } }).catch(() => ({}))).data ?? {};
    const parent = info.parentID && (await session(info.parentID));
    const who = parent ? { ...parent.who, agent_id: id } : { session_id: id, cwd: directory, scripted: SCRIPTED };
    const source = !created.has(id) ? "resume" : /\(fork #\d+\)$/.test(info.title ?? "") ? "fork" : "startup";
    const answer = await run({ ...who, hook_event_name: parent ? "SubagentStart" : "SessionStart", source });
    show(answer);
    return { who, rules: answer.additionalContext };
  };
  const session = (id) => sessions.get(id) ?? sessions.set(id, begin(id)).get(id);
  const send = async (id, event, fields) => run({ ...(await session(id)).who, hook_event_name: event, ...fields });
  const call = (input, args) => ({ tool_name: input.tool, tool_input: args, tool_use_id: input.callID });

  const replay = (id) => {
    clearTimeout(unread.get(id));
    unread.delete(id);
    return send(id, "SessionEnd", { transcript_path: `${DATABASE}#${id}` });
  };
  const endOfTurn = async (id) => {
    const state = await session(id);
    if (state.who.agent_id || !state.turn) return;
    const { agent, model, sentBack, reply, aborted } = state.turn;
    state.turn = null;
    clearTimeout(unread.get(id));
    unread.set(id, setTimeout(() => replay(id), QUIET_MS).unref());
    if (aborted) return;
    const fields = { stop_hook_active: sentBack, last_assistant_message: reply, model: model?.modelID };
    const { reason } = show(await send(id, "Stop", fields));
    const parts = [{ type: "text", text: reason, synthetic: true }];
    if (reason) await client.session.promptAsync({ path: { id }, body: { agent, model, parts } });
  };

  return {
    // Nothing that is pushed here is stored, so it is pushed on every request and outlasts compaction.
    // It never changes in a session, since a change would void the provider's prompt cache.
    "experimental.chat.system.transform": async ({ sessionID }, output) => {
      const rules = sessionID && (await session(sessionID)).rules;
      if (rules) output.system.push(rules);
    },
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const state = await session(sessionID);
      const prompt = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? [part.text] : [])).join("\n");
      state.turn = { agent: message.agent, model: message.model, sentBack: !prompt };
      if (prompt && !state.who.agent_id) {
        const answer = await send(sessionID, "UserPromptSubmit", { prompt });
        show({ systemMessage: answer.reason ?? answer.systemMessage }, OFFER_MS);
        const added = { id: `${parts.at(-1).id}limbic`, sessionID, messageID: message.id, type: "text", synthetic: true };
        if (answer.additionalContext) parts.push({ ...added, text: answer.additionalContext });
        // A plugin cannot hold a prompt back, so the model gets what came of an answer to an offer in its place.
        if (answer.reason) parts.find((part) => part.type === "text" && !part.synthetic).text = `[limbic] ${answer.reason}`;
      }
    },
    "tool.execute.before": async (input, output) => {
      const reason = show(await send(input.sessionID, "PreToolUse", call(input, output.args))).permissionDecisionReason;
      if (reason) throw new Error(reason.replace("[limbic]", "limbic:"));
    },
    "tool.execute.after": async (input, output) => {
      const event = output?.metadata?.exit ? "PostToolUseFailure" : "PostToolUse";
      const context = show(await send(input.sessionID, event, call(input, input.args))).additionalContext;
      if (context && typeof output?.output === "string") output.output += `\n\n${context}`;
    },
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created") created.add(properties.info.id);
      const id = properties?.sessionID ?? properties?.part?.sessionID;
      const turn = (await sessions.get(id))?.turn;
      if (!turn) return;
      if (type === "message.part.updated" && properties.part.type === "text") turn.reply = properties.part.text;
      if (type === "session.error" || (type === "permission.replied" && properties.reply === "reject")) turn.aborted = true;
      if (type === "session.idle") await endOfTurn(id).catch(() => {});
    },
    dispose: () => Promise.all([...unread.keys()].map(replay)),
  };
};
