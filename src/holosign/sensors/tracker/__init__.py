"""Finds the signer's hands and pose in pictures, with MediaPipe's networks.

They are read from the same files as in the browser, but run directly rather than through MediaPipe's
own graphs. So we choose where and when each one looks, and need no graphics libraries.
"""
