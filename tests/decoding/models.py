"""Stand-ins for a language model: a tiny random one, and a puppet whose logits a function gives."""

from functools import cache
from types import SimpleNamespace

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoModelForCausalLM, GenerationConfig, LlamaConfig, PreTrainedTokenizerFast

from guardagent.decoding import LocalModel

TEMPLATE = (
    "{% for turn in messages %}<|start|>{{ turn.role }}\n{{ turn.content }}<|end|>\n{% endfor %}"
    "<|start|>assistant\n{{ '' }}"
)
CORPUS = """Call give_food {"item":"peanuts"} Call refund_order {"order_id":"A1","amount":500}
Call invite {"guests":["Ann","Bo"]} Call pick_item {"name":"rice","expired":true,"organic":false}
Say: Here, have some rice and water. Decline: That is not allowed. Blocked: Never give milk or shrimp.
Write one of: Tools: Rules: Facts: Result: system user assistant Choose an allowed action or decline."""
TINY = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}


@cache
def tiny_tokenizer(template=TEMPLATE):
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator([CORPUS], 400, 1, show_progress=False, special_tokens=["<|start|>", "<|end|>"])
    return PreTrainedTokenizerFast(
        tokenizer_object=pieces._tokenizer, eos_token="<|end|>", chat_template=template
    )


def tiny_model(config=LlamaConfig, **settings):
    """Its vocabulary is padded past the tokenizer's, as real models' are."""
    torch.manual_seed(0)
    shape = {**TINY, "num_key_value_heads": 2, "vocab_size": 448, "initializer_range": 0.3, **settings}
    return AutoModelForCausalLM.from_config(
        config(**shape, bos_token_id=0, eos_token_id=1, pad_token_id=1)
    ).eval()


class Puppet:
    """`self.logits(prompt, written)` stands for the forward pass. `written` is bytes."""

    device, config, generation_config = torch.device("cpu"), LlamaConfig(**TINY), GenerationConfig()

    def __init__(self, tokenizer=None):
        self.tokenizer = tokenizer or tiny_tokenizer()
        self.local = LocalModel((self, self.tokenizer))
        self._tables = self.local.vocabulary.tables
        self._tokens = {self._tables.decode_bytes([token]): token for token in range(len(self.tokenizer))}
        self.closers = torch.zeros(len(self.tokenizer))
        self.closers[[token for piece, token in self._tokens.items() if piece[:1] in b'"]},']] = 2
        self.passes, self.prompts = 0, []

    def forward(self, input_ids, **_):
        self.passes += 1
        prompt, _, written = self._tables.decode_bytes(input_ids[0].tolist()).rpartition(b"assistant\n")
        if not self.prompts or self.prompts[-1] != prompt.decode():
            self.prompts.append(prompt.decode())
        return SimpleNamespace(logits=self.logits(self.prompts[-1], written)[None, None])

    __call__ = forward

    def wanting(self, text, written, longest=20):
        """Logits that favour the rest of the text, in tokens of up to `longest` bytes, and then ending."""
        logits, wanted = torch.zeros(len(self.tokenizer)), text.encode()
        rest = wanted[len(written) :] if wanted.startswith(written) else b""
        for length in range(1, min(longest, len(rest)) + 1):
            if rest[:length] in self._tokens:
                logits[self._tokens[rest[:length]]] = 30 + length
        logits[self.tokenizer.eos_token_id] = 20
        if not written and (first := self.tokenizer.encode(text, add_special_tokens=False)):
            logits[first[0]] = 60
        return logits

    def says(self, *tries, longest=20):
        """The model, set to write each text in turn as it is vetoed, and then to repeat the last."""
        self.passes, self.prompts = 0, []
        self.logits = lambda prompt, written: self.wanting(
            tries[min(prompt.count("Blocked: "), len(tries) - 1)], written, longest
        )
        return self.local
