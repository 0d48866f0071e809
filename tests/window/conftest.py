from fixtures import desktop, launch

__all__ = ["desktop", "launch"]
