"""What people are told beyond the bare prompt: forecasts, reasons, waits and endings."""
