"""A client's offer of compression that keeps each message as it was on the wire."""

from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Opcode


class Tap(ClientPerMessageDeflateFactory):
    """`frames` holds (whether it was compressed, its bytes on the wire, its bytes once inflated)."""

    def __init__(self, **settings):
        super().__init__(**settings)
        self.frames = []

    def process_response_params(self, params, accepted_extensions):
        extension = super().process_response_params(params, accepted_extensions)
        decode = extension.decode

        def noting(frame, **limits):
            inflated = decode(frame, **limits)
            if frame.opcode is Opcode.BINARY:
                self.frames.append((frame.rsv1, bytes(frame.data), bytes(inflated.data)))
            return inflated

        extension.decode = noting
        return extension

    @property
    def compressed(self):
        return [sent for compressed, sent, _ in self.frames if compressed]

    def ways_of(self, words):
        """For the frames that hold these words: {True} if all were compressed, and {False} if none was."""
        return {compressed for compressed, _, inflated in self.frames if words.encode() in inflated}
