"""What a viewer is told of a step that makes or moves secrets must be known to that viewer afterwards."""

from fusefuda.conformance.deals.check import DealCheck

__all__ = ["DealCheck"]
