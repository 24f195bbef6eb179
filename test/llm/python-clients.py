"""A streamed tool loop and one more question, as each unmodified Python client runs them.

Takes the gateway's /llm and a key. Each loop has a scope of its own, and prints it with its last answer.
"""

import asyncio
import json
import sys

import agents
import anthropic
import openai
from langchain.agents import create_agent
from langchain_anthropic import ChatAnthropic
from langchain_openai import ChatOpenAI

DOOR, KEY = sys.argv[1:]
ASK = {"role": "user", "content": "Weather in Oslo?"}
AGAIN = {"role": "user", "content": "Are you sure?"}
PARAMETERS = {"type": "object", "properties": {"city": {"type": "string"}}}


def weather(city: str) -> str:
    """Tells the weather."""
    return "snow"


def options(provider, scope):
    return {"base_url": f"{DOOR}/{provider}", "api_key": KEY, "default_headers": {"X-Scope-Id": scope}}


def openai_chat(scope):
    client = openai.OpenAI(**options("gpt", scope))
    tools = [{"type": "function", "function": {"name": "weather", "parameters": PARAMETERS}}]
    messages = [ASK]

    def step():
        with client.chat.completions.stream(model="gpt-5", messages=messages, tools=tools) as stream:
            messages.append(stream.get_final_completion().choices[0].message)
        return messages[-1]

    call = step().tool_calls[0]
    messages.append({"role": "tool", "tool_call_id": call.id, "content": "snow"})
    step()
    messages.append(AGAIN)
    return step().content


def openai_responses(scope):
    client = openai.OpenAI(**options("gpt", scope))
    tools = [{"type": "function", "name": "weather", "parameters": PARAMETERS}]
    items = [ASK]

    def step():
        with client.responses.stream(model="gpt-5", input=items, tools=tools) as stream:
            items.extend(stream.get_final_response().output)
        return items[-1]

    call = step()
    items.append({"type": "function_call_output", "call_id": call.call_id, "output": "snow"})
    step()
    items.append(AGAIN)
    return step().content[0].text


def anthropic_messages(scope):
    client = anthropic.Anthropic(**options("claude", scope))
    tools = [{"name": "weather", "input_schema": PARAMETERS}]
    messages = [ASK]

    def step():
        with client.messages.stream(model="claude", max_tokens=100, messages=messages, tools=tools) as stream:
            content = stream.get_final_message().content
        messages.append({"role": "assistant", "content": content})
        return content[-1]

    result = {"type": "tool_result", "tool_use_id": step().id, "content": "snow"}
    messages.append({"role": "user", "content": [result]})
    step()
    messages.append(AGAIN)
    return step().text


async def agents_sdk(model_class, scope):
    # Its traces would go to OpenAI.
    agents.set_tracing_disabled(True)
    async with openai.AsyncOpenAI(**options("gpt", scope)) as client:
        model = model_class(model="gpt-5", openai_client=client)
        agent = agents.Agent(name="forecaster", model=model, tools=[agents.function_tool(weather)])
        items = []
        for question in (ASK, AGAIN):
            run = agents.Runner.run_streamed(agent, [*items, question])
            async for _ in run.stream_events():
                pass
            items = run.to_input_list()
    return run.final_output


def langchain(model):
    agent = create_agent(model, tools=[weather])
    messages = []
    for question in (ASK, AGAIN):
        for mode, state in agent.stream({"messages": [*messages, question]}, stream_mode=["messages", "values"]):
            if mode == "values":
                messages = state["messages"]
    return messages[-1].text


LOOPS = {
    "openai-chat": openai_chat,
    "openai-responses": openai_responses,
    "anthropic": anthropic_messages,
    "agents-chat": lambda scope: asyncio.run(agents_sdk(agents.OpenAIChatCompletionsModel, scope)),
    "agents-responses": lambda scope: asyncio.run(agents_sdk(agents.OpenAIResponsesModel, scope)),
    "langchain-chat": lambda scope: langchain(ChatOpenAI(model="gpt-5", **options("gpt", scope))),
    "langchain-responses": lambda scope: langchain(
        ChatOpenAI(model="gpt-5", use_responses_api=True, **options("gpt", scope))
    ),
    "langchain-anthropic": lambda scope: langchain(ChatAnthropic(model="claude", **options("claude", scope))),
}

print(json.dumps({scope: loop(scope) for scope, loop in LOOPS.items()}))
