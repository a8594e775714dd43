"""The optional LLM: any server that speaks OpenAI's chat protocol."""
